// How much of the pass's light reaches a point: falloff, cookie and shadow, for the light that keywords select.
// The TRANSFER macros read the caller's vertex `v`, and `pos` of the structure that they fill.
#ifndef AUTOLIGHT_INCLUDED
#define AUTOLIGHT_INCLUDED

#include "HLSLSupport.cginc"
#include "UnityShadowLibrary.cginc"

#if !(defined(DIRECTIONAL) || defined(DIRECTIONAL_COOKIE) || defined(POINT) || defined(POINT_COOKIE) || defined(SPOT))
    #define DIRECTIONAL 1
#endif

#include "detail/shadow_receiver.cginc"

// Shader Graph's Built-in target stands in for HLSLSupport.cginc with a header that lacks this.
#ifndef UNITY_ATTEN_CHANNEL
    #define UNITY_ATTEN_CHANNEL r
#endif

// ---- Each kind of light has a type for points in its own space, and a shape over that space.

#if defined(POINT)
    sampler2D_float _LightTexture0;  // falloff by squared distance
    #define SLC_LIGHT_COORD_TYPE float3
    #define SLC_LIGHT_SHAPE(at) tex2D(_LightTexture0, dot(at, at).xx).UNITY_ATTEN_CHANNEL
#elif defined(POINT_COOKIE)
    samplerCUBE_float _LightTexture0;  // the cookie
    sampler2D_float _LightTextureB0;   // falloff
    #define SLC_LIGHT_COORD_TYPE float3
    #define SLC_LIGHT_SHAPE(at) texCUBE(_LightTexture0, at).a * tex2D(_LightTextureB0, dot(at, at).xx).UNITY_ATTEN_CHANNEL
#elif defined(SPOT)
    sampler2D_float _LightTexture0;   // the cone, or the cookie
    sampler2D_float _LightTextureB0;  // falloff
    fixed UnitySpotCookie(float4 at) { return tex2D(_LightTexture0, 0.5 + at.xy / at.w).a; }
    fixed UnitySpotAttenuate(float3 at) { return tex2D(_LightTextureB0, dot(at, at).xx).UNITY_ATTEN_CHANNEL; }
    #define SLC_LIGHT_COORD_TYPE float4
    #define SLC_LIGHT_SHAPE(at) (at.z > 0) * UnitySpotCookie(at) * UnitySpotAttenuate(at.xyz)
#elif defined(DIRECTIONAL_COOKIE)
    sampler2D_float _LightTexture0;  // the cookie
    #define SLC_LIGHT_COORD_TYPE float2
    #define SLC_LIGHT_SHAPE(at) tex2D(_LightTexture0, at).a
#endif

#ifdef SLC_LIGHT_SHAPE
    float4x4 unity_WorldToLight;
    #define SLC_TO_LIGHT_SPACE(worldPos) (SLC_LIGHT_COORD_TYPE)mul(unity_WorldToLight, worldPos)

    // Found for each pixel. Shaders rely on the names `lightCoord` and `shadow`.
    #define DECLARE_LIGHT_COORD(from, worldPos) SLC_LIGHT_COORD_TYPE lightCoord = SLC_TO_LIGHT_SPACE(float4(worldPos, 1))
    #define UNITY_LIGHT_ATTENUATION(result, from, worldPos) \
        DECLARE_LIGHT_COORD(from, worldPos); \
        fixed shadow = UNITY_SHADOW_ATTENUATION(from, worldPos); \
        fixed result = SLC_LIGHT_SHAPE(lightCoord) * shadow;

    // Interpolated.
    #define DECLARE_LIGHT_COORDS(index) SLC_LIGHT_COORD_TYPE _LightCoord : TEXCOORD##index;
    #define COMPUTE_LIGHT_COORDS(to) to._LightCoord = SLC_TO_LIGHT_SPACE(mul(unity_ObjectToWorld, v.vertex));
    #define LIGHT_ATTENUATION(from) (SLC_LIGHT_SHAPE(from._LightCoord) * SHADOW_ATTENUATION(from))
#else
    #define UNITY_LIGHT_ATTENUATION(result, from, worldPos) fixed result = UNITY_SHADOW_ATTENUATION(from, worldPos);
    #define DECLARE_LIGHT_COORDS(index)
    #define COMPUTE_LIGHT_COORDS(to)
    #define LIGHT_ATTENUATION(from) SHADOW_ATTENUATION(from)
#endif

#define LIGHTING_COORDS(lightIndex, shadowIndex) DECLARE_LIGHT_COORDS(lightIndex) SHADOW_COORDS(shadowIndex)
#define TRANSFER_VERTEX_TO_FRAGMENT(to) COMPUTE_LIGHT_COORDS(to) TRANSFER_SHADOW(to)

#define UNITY_LIGHTING_COORDS(lightIndex, shadowIndex) DECLARE_LIGHT_COORDS(lightIndex) UNITY_SHADOW_COORDS(shadowIndex)
#define UNITY_TRANSFER_LIGHTING(to, lightmapUV) COMPUTE_LIGHT_COORDS(to) UNITY_TRANSFER_SHADOW(to, lightmapUV)

#endif
