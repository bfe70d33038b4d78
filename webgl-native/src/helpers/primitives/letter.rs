//! The solid letter F, which shows at a glance which way round it is.

use webgl_api::glam::DVec3;

use super::vertices::Vertices;

const THICKNESS: f64 = 30.0;

/// The stem and the two arms, as a corner and a size.
const BARS: [([f64; 2], [f64; 2]); 3] = [
    ([0.0, 0.0], [30.0, 150.0]),
    ([30.0, 0.0], [70.0, 30.0]),
    ([30.0, 60.0], [37.0, 30.0]),
];

/// The corners of a rectangle's two triangles, each as a bit for across and a bit for down.
type Corners = [u8; 6];
const FRONT: Corners = [0b00, 0b01, 0b10, 0b01, 0b11, 0b10];
const BACK: Corners = [0b00, 0b10, 0b01, 0b01, 0b10, 0b11];
const OUTER: Corners = [0b00, 0b10, 0b11, 0b00, 0b11, 0b01];
const INNER: Corners = [0b00, 0b11, 0b01, 0b00, 0b10, 0b11];
const UNDER: Corners = [0b00, 0b01, 0b11, 0b00, 0b11, 0b10];

/// Each edge of the outline: its start, its length, its normal, its triangles and its colour.
type Edge = ([f64; 2], f64, DVec3, Corners, [u8; 3]);
const EDGES: [Edge; 10] = [
    ([0.0, 0.0], 100.0, DVec3::Y, OUTER, [70, 200, 210]),
    ([100.0, 0.0], 30.0, DVec3::X, OUTER, [200, 200, 70]),
    ([30.0, 30.0], 70.0, DVec3::NEG_Y, UNDER, [210, 100, 70]),
    ([30.0, 30.0], 30.0, DVec3::X, INNER, [210, 160, 70]),
    ([30.0, 60.0], 37.0, DVec3::Y, INNER, [70, 180, 210]),
    ([67.0, 60.0], 30.0, DVec3::X, INNER, [100, 70, 210]),
    ([30.0, 90.0], 37.0, DVec3::NEG_Y, UNDER, [76, 210, 100]),
    ([30.0, 90.0], 60.0, DVec3::X, INNER, [140, 210, 80]),
    ([0.0, 150.0], 30.0, DVec3::NEG_Y, UNDER, [90, 130, 110]),
    ([0.0, 0.0], 150.0, DVec3::NEG_X, UNDER, [160, 160, 220]),
];

pub(super) fn letter_f() -> Vertices {
    let mut letter = Vertices::default();
    let mut add = |start: DVec3, [across, down]: [DVec3; 2], normal: DVec3, corners, color| {
        let (corners, [red, green, blue]): (Corners, [u8; 3]) = (corners, color);
        for [u, v] in corners.map(|bits| [bits >> 1, bits & 1].map(f64::from)) {
            let at = start + across * u + down * v;
            // The front shows the letter in a picture of one, to a hundredth of its side.
            let texcoord = match corners {
                FRONT => [22.0 + at.x * 0.4, 19.0 + at.y * 0.4].map(|it| it.round() / 100.0),
                _ => [u, v],
            };
            letter.indices.push(letter.count() as u16);
            letter.push(at.into(), normal.into(), texcoord);
            letter.color.extend([red, green, blue, 255]);
        }
    };
    for (z, normal, corners, color) in [
        (0.0, DVec3::Z, FRONT, [200, 70, 120]),
        (THICKNESS, DVec3::NEG_Z, BACK, [80, 70, 200]),
    ] {
        for ([x, y], [width, height]) in BARS {
            let sides = [DVec3::X * width, DVec3::Y * height];
            add(DVec3::new(x, y, z), sides, normal, corners, color);
        }
    }
    for ([x, y], length, normal, corners, color) in EDGES {
        let along = DVec3::new(normal.y, normal.x, 0.0).abs();
        let sides = [along * length, DVec3::Z * THICKNESS];
        add(DVec3::new(x, y, 0.0), sides, normal, corners, color);
    }
    letter
}
