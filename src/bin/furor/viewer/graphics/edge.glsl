// A smooth line, as wide on the screen at any zoom.
varying vec4 tone;
varying vec2 across; // pixels from the middle of the line, and to the end of its fade

#ifdef VERTEX
attribute vec2 first;
attribute vec2 second;

void main() {
    vec2 along = (second - first) / max(distance(first, second), 1e-6);
    float reach = 0.5 * style.w * style.y + 0.5;
    tone = paint();
    across = vec2(corner.y * reach, reach);
    vec2 aside = vec2(-along.y, along.x) * across.x * style.x;
    gl_Position = project((corner.x < 0.0 ? first : second) + aside);
}
#else
void main() {
    gl_FragColor = tone * min(across.y - abs(across.x), 1.0);
}
#endif
