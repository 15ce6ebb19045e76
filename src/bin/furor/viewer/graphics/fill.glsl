// A triangle in one colour.
varying vec4 tone;

#ifdef VERTEX
attribute vec2 first;
attribute vec2 second;
attribute vec2 third;

void main() {
    tone = paint();
    gl_Position = project(corner.x < 0.0 ? first : corner.y < 0.0 ? second : third);
}
#else
void main() {
    gl_FragColor = tone;
}
#endif
