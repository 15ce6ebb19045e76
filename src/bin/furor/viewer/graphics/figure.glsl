// A person: a dot from afar, then with a nose for its heading, then with a face. A child is smaller,
// someone elderly has white hair and a stick, and a wheelchair lies under its user.
// Lengths in the fragment stage are in radii of the body.
varying vec3 tone;
varying vec2 place;
varying vec4 pose; // heading, radii to a pixel, points to a radius
varying vec4 look; // emotion shown, how much of it, role, leading or down
varying float kind; // adult, child, elderly, wheelchair

#ifdef VERTEX
attribute vec2 position;
attribute vec4 motion;
attribute vec4 marks;

const float BODY = 0.21; // metres

void main() {
    float point = style.x * style.y;
    float radius = marks.z > 0.5 ? max(1.15 * BODY, 4.0 * point) : max(BODY, 1.3 * point);
    kind = floor(marks.w / 4.0 + 0.1);
    if (kind == 1.0) radius *= 0.8;
    tone = colour.rgb / 255.0;
    pose = vec4((motion.zw - 128.0) / 127.0, style.x / radius, radius / point);
    look = vec4(marks.x, marks.y / 255.0, marks.z, marks.w - 4.0 * kind);
    place = corner * ((kind > 2.5 || marks.z > 3.5 ? 2.5 : kind > 1.5 ? 2.0 : 1.5) + pose.z);
    gl_Position = project(glide(position, motion) + place * radius);
}
#else
const vec3 INK = vec3(0.07, 0.08, 0.1);
const vec3 WHITE = vec3(0.96);
const vec3 STEWARD = vec3(0.24, 0.85, 0.6);
const vec3 HARM = vec3(1.0, 0.25, 0.44);

// How much of this pixel lies within a shape, given the signed distance to its edge.
float within(float edge) {
    return clamp(0.5 - edge / pose.z, 0.0, 1.0);
}

float is(float value, float wanted) {
    return step(abs(value - wanted), 0.5);
}

float line(vec2 p, vec2 a, vec2 b) {
    return distance(p, mix(a, b, clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0)));
}

float face() {
    float much = smoothstep(0.08, 0.6, look.y);
    float fear = is(look.x, 0.0) * much, anger = is(look.x, 1.0) * much;
    float joy = is(look.x, 2.0) * much, sadness = is(look.x, 3.0) * much;
    vec2 p = vec2(abs(place.x), place.y);
    float eye = distance(p, vec2(0.32, 0.2)) - 0.1 - 0.05 * fear;
    float tilt = 0.12 * (anger - sadness - 0.6 * fear);
    float brow = line(p, vec2(0.15, 0.5 - tilt + 0.05 * fear), vec2(0.5, 0.48 + tilt)) - 0.045;
    float bend = 1.7 * (joy - sadness - 0.5 * anger), x = min(p.x, 0.3 + 0.12 * joy);
    float lips = distance(p, vec2(x, -0.36 + bend * (x * x - 0.08))) - 0.055;
    float gape = length((p - vec2(0.0, -0.4)) * vec2(1.15, 0.95)) - 0.25;
    float features = within(min(eye, mix(lips, gape, smoothstep(0.2, 0.7, fear))));
    return max(features, within(brow) * min(2.0 * (fear + anger + sadness), 1.0));
}

float box(vec2 p, vec2 centre, vec2 reach, float rounding) {
    return length(max(abs(p - centre) - reach + rounding, 0.0)) - rounding;
}

// A chair with its wheels, or a stick. `p` is ahead and to the left.
vec4 aids(vec2 p) {
    if (kind < 1.5) return vec4(0.0);
    if (kind < 2.5) return vec4(WHITE, 1.0) * within(line(p, vec2(0.2, -0.8), vec2(1.45, -1.05)) - 0.1);
    p.y = abs(p.y);
    float seat = within(box(p, vec2(0.45, 0.0), vec2(1.75, 1.0), 0.3));
    float wheel = within(box(p, vec2(-0.4, 1.42), vec2(1.45, 0.2), 0.2));
    return mix(vec4(0.55 * tone, 1.0) * seat, vec4(WHITE, 1.0), wheel);
}

void main() {
    float radial = length(place), body = radial - 1.0;
    if (is(look.z, 1.0) > 0.5) body = length(max(abs(place) - 0.62, 0.0)) - 0.35;
    if (is(look.z, 2.0) > 0.5) body = (abs(place.x) + abs(place.y) - 1.3) * 0.707;
    float ahead = dot(place, pose.xy), aside = abs(dot(place, vec2(-pose.y, pose.x)));
    float nose = max((ahead + aside - 1.0 - 0.4 * smoothstep(3.0, 6.0, pose.w)) * 0.707, 0.7 - ahead);
    // An attacker is an arrowhead.
    bool attacks = is(look.z, 4.0) > 0.5;
    if (attacks) body = max(0.5 * ahead + 0.866 * aside, -ahead) - 0.85;
    float edge = min(body, nose);

    vec3 skin = tone * (1.0 - 0.45 * within(-edge - 0.06) * smoothstep(3.0, 7.0, pose.w));
    skin = mix(skin, WHITE, is(kind, 2.0) * within(0.95 - distance(place, vec2(0.0, -0.3))) * within(body) * smoothstep(-0.2, 0.1, place.y));
    if (pose.w > 6.0) skin = mix(skin, INK, face() * smoothstep(6.0, 9.0, pose.w));
    if (is(look.w, 2.0) > 0.5) {
        skin = mix(0.45 * tone, WHITE, within(abs(abs(place.x) - abs(place.y)) - 0.2));
    }
    if (attacks && is(look.w, 2.0) < 0.5) skin = HARM;
    float rim = 0.0;
    if (look.z > 0.5) {
        rim = within(body - (attacks ? 0.22 : 0.38));
    } else if (is(look.w, 1.0) > 0.5) {
        rim = within(abs(radial - 1.25) - max(0.06, 0.4 * pose.z)) * clamp(pose.w / 5.0, 0.0, 0.9);
    }
    vec4 under = aids(vec2(ahead, dot(place, vec2(-pose.y, pose.x))));
    under = mix(under, vec4(is(look.z, 1.0) > 0.5 ? STEWARD : WHITE, 1.0), rim);
    gl_FragColor = mix(under, vec4(skin, 1.0), within(edge));
}
#endif
