// A small graph for tests to edit.
#pragma once

#include "support/graphs.h"

namespace shaderlabc::test {

/// Base Color = Lerp(Tint * 2, (0, 1, 0), Time's sine).
struct Pulse : GraphFile {
  GraphInput& tint =
      input("ColorShaderProperty", "Tint", "'m_Value': {'r': 1, 'g': 0.20000000298023224, 'b': 0, 'a': 1}");
  GraphInput& speed = input("Vector1ShaderProperty", "Speed", "'m_Value': 1.0, 'm_FloatType': 0");
  GraphNode& time = add("TimeNode");
  GraphNode& multiply =
      add("MultiplyNode", {{0, "A", "DynamicValue", "", read(tint)},
                           {1, "B", "DynamicValue", "'m_Value': {'e00': 2, 'e01': 2, 'e02': 2, 'e03': 2}"}});
  GraphNode& lerp = add("LerpNode", {{0, "A", "DynamicVector", "", multiply.output(2)},
                                     {1, "B", "DynamicVector", "'m_Value': " + jsonVector({0, 1, 0, 0})},
                                     {2, "T", "DynamicVector", "'m_Value': " + jsonVector({0, 0, 0, 0}),
                                      time.output(1, "Sine Time", "Vector1")}});
  GraphNode& color = block("SurfaceDescription.BaseColor", "ColorRGB", lerp.output(3));

  Pulse() { time.output(0, "Time", "Vector1"); }
};

}  // namespace shaderlabc::test
