// A triangle of flames, smoke or water. `render/hazard.rs` paints the same, standing still.
varying vec3 place; // metres, and the kind: fire, smoke, water

#ifdef VERTEX
attribute vec2 first;
attribute vec2 second;
attribute vec2 third;

void main() {
    place = vec3(corner.x < 0.0 ? first : corner.y < 0.0 ? second : third, colour.a);
    gl_Position = project(place.xy);
}
#else
float hash(vec2 cell) {
    vec3 p = fract(cell.xyx * 0.1031);
    p += dot(p, p.yzx + 33.33);
    return fract((p.x + p.y) * p.z);
}

float noise(vec2 p) {
    vec2 cell = floor(p), share = smoothstep(0.0, 1.0, fract(p)), one = vec2(1.0, 0.0);
    return mix(mix(hash(cell), hash(cell + one), share.x), mix(hash(cell + one.yx), hash(cell + one.xx), share.x), share.y);
}

vec4 shade(vec3 dark, vec3 usual, vec3 light, float level) {
    vec3 tone = mix(mix(dark, usual, clamp(2.0 * level, 0.0, 1.0)), light, clamp(2.0 * level - 1.0, 0.0, 1.0));
    return vec4(tone / 255.0, 1.0) * 0.88;
}

void main() {
    bool is_fire = place.z < 0.5, is_smoke = abs(place.z - 1.0) < 0.5;
    vec2 grain = is_fire ? vec2(1.5, 0.9) : is_smoke ? vec2(0.45) : vec2(0.55, 1.1);
    vec2 drift = (is_fire ? vec2(0.0, -1.6) : is_smoke ? vec2(-0.15, -0.08) : vec2(-0.3, 0.1)) * clock.y;
    // Turned, so that the lattice of the noise does not line up with the walls.
    mat2 turn = mat2(0.8, 0.6, -0.6, 0.8);
    vec2 p = place.xy * grain;
    float n = 0.62 * noise(turn * (p + drift)) + 0.38 * noise(2.3 * (p + drift.yx * 0.4) * turn);
    if (is_fire) {
        gl_FragColor = shade(vec3(84, 18, 12), vec3(206, 66, 16), vec3(255, 168, 52), 1.7 * n - 0.4);
    } else if (is_smoke) {
        gl_FragColor = shade(vec3(54, 55, 61), vec3(98, 96, 97), vec3(150, 145, 140), 1.4 * n - 0.2);
    } else {
        float crest = max(1.0 - 14.0 * abs(n - 0.55), 0.0);
        gl_FragColor = shade(vec3(16, 52, 108), vec3(26, 84, 158), vec3(96, 160, 224), 0.65 * n + 0.36 * crest * crest);
    }
}
#endif
