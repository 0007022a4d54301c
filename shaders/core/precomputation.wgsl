// Work that is done before the picture's samples, in steps.

import package::generated::PrecomputationStep;

var<uniform> precomputation: PrecomputationStep;
