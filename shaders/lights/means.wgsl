// The two running means that a light gathers from its shadow rays, each with its mean squared brightness.

var<storage, read_write> first_means: array<vec4f>;
var<storage, read_write> second_means: array<vec4f>;
