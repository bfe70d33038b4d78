precision mediump float;

struct Light {
    vec3 position;
    vec3 color;
    float falloff;
};

uniform Light lights[4];
uniform sampler2D picture;
uniform float shininess;
varying vec3 viewPosition;
varying vec3 viewNormal;
varying vec2 place;

// Blinn-Phong, for one point light.
vec3 shade(Light light, vec3 surface, vec3 normal, vec3 toEye) {
    vec3 toLight = light.position - viewPosition;
    float distance = length(toLight);
    toLight /= distance;
    float diffuse = max(dot(normal, toLight), 0.0);
    float specular = 0.0;
    if (diffuse > 0.0) {
        specular = pow(max(dot(normal, normalize(toLight + toEye)), 0.0), shininess);
    }
    return light.color * (surface * diffuse + specular) / (1.0 + light.falloff * distance * distance);
}

void main() {
    vec4 surface = texture2D(picture, place);
    vec3 normal = normalize(viewNormal);
    vec3 toEye = normalize(-viewPosition);
    vec3 color = surface.rgb * AMBIENT;
    for (int i = 0; i < 4; i++) {
        color += shade(lights[i], surface.rgb, normal, toEye);
    }
    gl_FragColor = vec4(color, surface.a);
}
