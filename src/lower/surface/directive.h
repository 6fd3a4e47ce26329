// What a `#pragma surface` line says.
#pragma once

#include <optional>
#include <string>

#include "base/diagnostics.h"
#include "preprocess/preprocessor.h"

namespace shaderlabc::lower::surface {

/// A function or variable that the line names.
struct Name {
  std::string text;
  Location location;

  explicit operator bool() const { return !text.empty(); }
};

enum class Blending : uint8_t { Opaque, Fade, Premultiplied, DecalAdd, DecalBlend };

struct Directive {
  Name surface;
  /// Without the "Lighting" of its functions' names.
  Name model;

  Name vertex;
  Name finalColor;
  Name finalGBuffer;
  Name finalPrepass;
  Name tessellate;
  Name phongStrength;
  Name alphaCutoff;

  Blending blending = Blending::Opaque;
  bool keepAlpha = false;
  bool addShadow = false;
  bool fullForwardShadows = false;
  bool interpolateView = false;
  bool halfAsView = false;
  bool ditherCrossFade = false;

  bool noForward = false;
  bool noDeferred = false;
  bool noPrepass = false;
  bool noForwardAdd = false;
  bool noMeta = false;

  bool noAmbient = false;
  bool noFog = false;
  bool noInstancing = false;
  bool noProbeVolumes = false;
  bool noShadow = false;
  bool noShadowMask = false;
  bool noVertexLights = false;
  bool noLightmap = false;
  bool noDynamicLightmap = false;
  bool noDirectionalLightmap = false;

  bool isPhysicallyBased() const { return model.text == "Standard" || model.text == "StandardSpecular"; }
  /// One of the `alpha` options.
  bool isTransparent() const { return blending == Blending::Fade || blending == Blending::Premultiplied; }
  bool keepsAlpha() const { return keepAlpha || alphaCutoff || blending != Blending::Opaque; }
  /// A `finalcolor` function takes fog into its own hands.
  bool hasFog() const { return !noFog && !finalColor; }
};

/// Those that end in a colon take a name.
std::vector<std::string_view> optionSpellings();

/// Nothing after an error.
std::optional<Directive> readDirective(const preprocess::PragmaLine& line, Diagnostics& diagnostics);

}  // namespace shaderlabc::lower::surface
