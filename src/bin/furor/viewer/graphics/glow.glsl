// The light that a feeling casts on the floor. That of neighbours adds up, so a wave shows from afar.
varying vec4 tone;
varying vec2 place;

#ifdef VERTEX
attribute vec2 position;
attribute vec4 motion;

void main() {
    tone = paint();
    place = corner;
    float radius = colour.a < 12.0 ? 0.0 : style.w;
    gl_Position = project(glide(position, motion) + corner * radius);
}
#else
void main() {
    float fade = max(1.0 - dot(place, place), 0.0);
    gl_FragColor = vec4(tone.rgb, 0.8 * tone.a) * fade * fade;
}
#endif
