// Links each program of programs.json in WebGL 2, and logs the outcome for webgl_links.py.

interface Sources {
  vert: string;
  frag: string;
}

/** The browser's complaint, or nothing if the program links. */
function faultOf(gl: WebGL2RenderingContext, sources: Sources): string | null {
  const program = gl.createProgram();
  const stages: [number, string][] = [[gl.VERTEX_SHADER, sources.vert], [gl.FRAGMENT_SHADER, sources.frag]];
  const shaders = stages.map(([stage, code]) => {
    const shader = gl.createShader(stage)!;
    gl.shaderSource(shader, code);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  let fault = null;
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    const refused = shaders.find(shader => !gl.getShaderParameter(shader, gl.COMPILE_STATUS));
    fault = (refused ? gl.getShaderInfoLog(refused) : gl.getProgramInfoLog(program)) || 'refused in silence';
  }
  shaders.forEach(shader => gl.deleteShader(shader));
  gl.deleteProgram(program);
  return fault;
}

function openContext(): WebGL2RenderingContext {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) throw new Error('the browser has no WebGL 2');
  // A program must still ask for each extension that it uses.
  gl.getSupportedExtensions()?.forEach(name => void gl.getExtension(name));
  return gl;
}

async function linkAll(): Promise<void> {
  const programs = await (await fetch('programs.json')).json() as Sources[];
  let gl = openContext();
  for (const sources of programs) {
    if (gl.isContextLost()) gl = openContext();
    console.log(`outcome:${encodeURIComponent(faultOf(gl, sources) ?? '')}:`);
  }
}

linkAll().catch(error => console.log(error)).finally(() => console.log('finished:'));
