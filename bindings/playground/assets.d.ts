// The bundler takes these in as text.
declare module '*?raw' {
  const text: string;
  export default text;
}
