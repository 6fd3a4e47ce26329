// Name "shaderlabc/client" under `types` in tsconfig.json, and imports of shaders are typed.
declare module '*.shader' {
  const shader: import('shaderlabc/three').CompiledShader;
  export default shader;
}

declare module '*.shadergraph' {
  const shader: import('shaderlabc/three').CompiledShader;
  export default shader;
}
