attribute vec3 position;
attribute vec2 coords;
attribute vec3 normal;
uniform mat4 modelView;
uniform mat4 projection;
uniform mat3 normalMatrix;
varying vec3 viewPosition;
varying vec3 viewNormal;
varying vec2 place;

void main() {
    vec4 seen = modelView * vec4(position, 1.0);
    viewPosition = seen.xyz;
    viewNormal = normalMatrix * normal;
    place = coords;
    gl_Position = projection * seen;
}
