precision mediump float;
struct A { int n; vec2 v; };
struct B { A a; bool b; mat2 m; };
const B c = B(A(3 / 2, vec2(.5, 1e3)), true ^^ false, mat2(mat3(2.0)));
const vec3 v = refract(cross(vec3(c.m), vec3(1)), normalize(c.a.v.xyx), 0.5);
const int n = c.b && c.a == c.a ? int(smoothstep(0.0, 1.0, (c.m * c.a.v)[1])) : -1;
float g[n + 1];
void main() { B b = c; g[0] = (b.a.v * c.m).y - length(v); bvec2 t = not(equal(v.xy, v.zz)); }
