// A point light for each element of `lights`, on a skinned mesh.
#define BONES 4

attribute vec3 position;
attribute vec3 normal;
attribute float bone;
attribute vec2 unused;

uniform mat4 bones[BONES];
uniform mat4 projection;

varying vec3 worldPosition;
invariant varying vec3 worldNormal;
varying vec2 neverWritten;
varying float neverRead;

void main() {
    mat4 model = bones[int(bone)];
    vec4 world = model * vec4(position, 1.0);
    worldPosition = world.xyz;
    if (bone >= 0.0) worldNormal = mat3(model) * normal;
    neverRead = world.w;
    gl_Position = projection * world;
}
