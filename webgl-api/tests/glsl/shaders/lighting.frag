precision mediump float;

struct Light {
    vec3 position;
    lowp vec3 color;
};

const int LIGHTS = 2;
const highp float SHININESS = pow(2.0, 5.0);

uniform Light lights[LIGHTS];
uniform float exposure;

varying vec3 worldPosition;
invariant varying vec3 worldNormal;
varying vec2 neverWritten;

float gain = exposure * 2.0;

float neverCalled() { return 1.0; }

void shade(Light light, out vec3 color) {
    float facing = dot(normalize(worldNormal), normalize(light.position - worldPosition));
    if (facing > 0.0) color = light.color * (facing + pow(facing, SHININESS));
}

float sample(float x) {
    if (x > 0.5) return x - (1.0 - x) / -(-x);
}

void main() {
    vec3 sum, one;
    Light spare[2];
    for (int i = 0; i < LIGHTS; i++) {
        shade(lights[i], one);
        sum += one + spare[i + 1].color;
    }
    gl_FragColor = vec4(sum * gain, sample(neverWritten.s));
}
