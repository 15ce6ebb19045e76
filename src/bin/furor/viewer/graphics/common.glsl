// What every shader starts with. Each draws one square, from -1 to 1, for each instance.
precision highp float;

uniform vec4 view;  // the point in the middle, and clip units to a metre
uniform vec4 style; // metres to a pixel, pixels to a point, opacity, size
uniform vec4 clock; // seconds by which people are drawn ahead of their step, and the run's time

#ifdef VERTEX
attribute vec2 corner;
attribute vec4 colour;

vec4 project(vec2 metres) {
    return vec4((metres - view.xy) * view.zw, 0.0, 1.0);
}

vec2 glide(vec2 position, vec4 motion) {
    return position + (motion.xy - 128.0) / 16.0 * clock.x;
}

vec4 paint() {
    return vec4(colour.rgb / 255.0, 1.0) * (colour.a / 255.0 * style.z);
}
#endif
