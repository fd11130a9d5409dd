// Bodies as the sun sees them.
#ifdef VERTEX
void main() {
    gl_Position = to_sun * vec4(in_world(), 1.0);
}
#else
void main() {
    pixel = vec4(1.0);
}
#endif
