// The body of a wall: a line with round ends, whose width is in metres.
varying vec4 tone;
varying vec3 place; // metres along and across from its middle, and half its length

#ifdef VERTEX
attribute vec2 first;
attribute vec2 second;

void main() {
    float span = distance(first, second), reach = style.w + style.x;
    vec2 along = (second - first) / max(span, 1e-6);
    tone = paint();
    place = vec3(corner * vec2(0.5 * span + reach, reach), 0.5 * span);
    gl_Position = project(0.5 * (first + second) + along * place.x + vec2(-along.y, along.x) * place.y);
}
#else
void main() {
    float away = length(vec2(max(abs(place.x) - place.z, 0.0), place.y));
    gl_FragColor = tone * clamp(0.5 + (style.w - away) / style.x, 0.0, 1.0);
}
#endif
