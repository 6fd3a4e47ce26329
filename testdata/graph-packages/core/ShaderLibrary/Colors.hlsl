// Colour spaces and gradients.
float3 SRGBToLinear(float3 color) { return color <= 0.04045 ? color / 12.92 : pow(abs(color + 0.055) / 1.055, 2.4); }
float3 LinearToSRGB(float3 color) { return color <= 0.0031308 ? color * 12.92 : 1.055 * pow(abs(color), 1 / 2.4) - 0.055; }

// Björn Ottosson's Oklab.
float3 LinearToOklab(float3 color)
{
    float3 cones = mul(float3x3(0.41222147, 0.53633254, 0.05144599, 0.2119035, 0.68069955, 0.10739696,
                                0.08830246, 0.28171884, 0.6299787), color);
    return mul(float3x3(0.21045426, 0.79361779, -0.00407205, 1.9779985, -2.42859221, 0.45059371,
                        0.02590404, 0.78277177, -0.80867577), pow(abs(cones), 1.0 / 3));
}

float3 OklabToLinear(float3 lab)
{
    float3 roots = mul(float3x3(1, 0.39633778, 0.21580376, 1, -0.10556135, -0.06385417, 1, -0.08948418, -1.29148555), lab);
    return mul(float3x3(4.07674166, -3.30771159, 0.23096993, -1.268438, 2.6097574, -0.3413194,
                        -0.00419609, -0.70341861, 1.7076147), roots * roots * roots);
}

struct Gradient { int type, colorsLength, alphasLength; float4 colors[8]; float2 alphas[8]; };

#define EIGHT(k) k##0, k##1, k##2, k##3, k##4, k##5, k##6, k##7
Gradient NewGradient(int mode, int colorCount, int alphaCount, EIGHT(float4 color), EIGHT(float2 alpha))
{
    Gradient made = {mode, colorCount, alphaCount, EIGHT(color), EIGHT(alpha)};
    return made;
}
