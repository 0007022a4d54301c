// First-order regression (Cleveland 1979; Bitterli et al. 2016). Near an outline, all the taps that count lie to one
// side, so their mean is the light of some other point. A plane through the taps, read at the centre, has no such
// bias. That comes to a weighted mean again, with a factor on each weight.

// Lower follows the light's slope more closely, and is noisier.
const REGULARISATION = 0.01;
// Nearer taps are too noisy to show a slope.
const MIN_STRIDE = 4.0;

// Weighted sums of the taps' offsets.
struct Moments {
    weight: f32,
    first: vec2f,
    second: vec3f, // xx, xy and yy
}

// Adds one tap at this offset, and one opposite it.
fn with_offset(sums: Moments, offset: vec2f, weights: vec2f) -> Moments {
    let both = weights.x + weights.y;
    return Moments(sums.weight + both, sums.first + (weights.x - weights.y) * offset, sums.second + both * offset.xxy * offset.xyy);
}

struct Regression {
    centroid: vec2f,
    slope: vec2f, // of the factor, which is 1 at the centroid
}

// The slope is the centroid times the inverse of the offsets' covariance.
fn first_order_regression(sums: Moments, stride: f32) -> Regression {
    let centroid = sums.first / sums.weight;
    let covariance = sums.second / sums.weight - centroid.xxy * centroid.xyy + REGULARISATION * vec3f(1.0, 0.0, 1.0);
    let determinant = covariance.x * covariance.z - covariance.y * covariance.y;
    let slope = (covariance.zx * centroid - covariance.y * centroid.yx) / determinant;
    return Regression(centroid, select(vec2f(0.0), slope, stride >= MIN_STRIDE));
}

// Never negative, so that the result stays within the taps' own light.
fn regression_factor(regression: Regression, offset: vec2f) -> f32 {
    return max(1.0 - dot(offset - regression.centroid, regression.slope), 0.0);
}
