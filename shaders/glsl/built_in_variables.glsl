// What GLSL declares before a student's first line. The limits are the least that WebGL 2 allows.
in vec4 gl_FragCoord;
out vec4 gl_FragColor, gl_FragData[4];
float gl_FragDepth, gl_FragDepthEXT;
const bool gl_FrontFacing = true;
const vec2 gl_PointCoord = vec2(0.0);

struct gl_DepthRangeParameters { float near, far, diff; };
const gl_DepthRangeParameters gl_DepthRange = gl_DepthRangeParameters(0.0, 1.0, 1.0);

const int gl_MaxVertexAttribs = 16, gl_MaxVertexUniformVectors = 256, gl_MaxVaryingVectors = 15,
    gl_MaxVertexOutputVectors = 16, gl_MaxFragmentInputVectors = 15, gl_MaxVertexTextureImageUnits = 16,
    gl_MaxCombinedTextureImageUnits = 32, gl_MaxTextureImageUnits = 16, gl_MaxFragmentUniformVectors = 224,
    gl_MaxDrawBuffers = 4, gl_MinProgramTexelOffset = -8, gl_MaxProgramTexelOffset = 7;
