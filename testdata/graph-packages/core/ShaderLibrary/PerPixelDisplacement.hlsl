// A ray sinks from height 1 to 0. Even steps find where it meets the height map, and three secants refine that.
float2 ParallaxOcclusionMapping(float lod, float lastLod, int steps, float3 ray, PerPixelHeightDisplacementParam start,
                                out float height POM_USER_DATA_PARAMETERS)
{
    float2 span = -ray.xy / ray.z;
    #define HEIGHT_AT(t) ComputePerPixelHeightDisplacement(span * (t), lod, start POM_USER_DATA_ARGUMENTS)
    float stride = 1.0 / steps;
    // Each is how far the ray has come, and how high above the map it is there.
    float2 above = float2(0, 1 - HEIGHT_AT(0));
    float2 below = float2(stride, 1 - stride - HEIGHT_AT(stride));
    for (int i = 0; i < steps && below.y >= 0; ++i)
    {
        above = below;
        below.x += stride;
        below.y = 1 - below.x - HEIGHT_AT(below.x);
    }
    float t = 0;
    height = 0;
    for (int secant = 0; secant < 3; ++secant)
    {
        t = (above.x * below.y - below.x * above.y) / (below.y - above.y);
        height = HEIGHT_AT(t);
        float gap = 1 - t - height;
        if (abs(gap) <= 0.01) break;
        if (gap < 0) below = float2(t, gap);
        else above = float2(t, gap);
    }
    return span * t * (1 - saturate(lod - lastLod));
}
