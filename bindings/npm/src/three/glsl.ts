// Fits a compiled program to three.js, which supplies the version line and names attributes in its own way.
import type { LinkedStages } from './programs.js';

/** From a semantic to three.js's attribute, to that in Unity's space, and to what stands in if it is missing. */
const ATTRIBUTES: Record<string, [name: string, value?: string, otherwise?: string] | undefined> = {
  POSITION0: ['position', 'vec4(position.xy, -position.z, 1.0)'],
  NORMAL0: ['normal', 'vec4(normal.xy, -normal.z, 1.0)'],
  // These run round the y axis.
  TANGENT0: ['tangent', 'vec4(tangent.xy, -tangent.zw)', 'vec4(normalize(vec3(normal.z + 1e-6, 0.0, normal.x)), -1.0)'],
  COLOR0: ['color', 'color', 'vec4(1.0)'],
  TEXCOORD0: ['uv'],
  TEXCOORD1: ['uv1'],
  TEXCOORD2: ['uv2'],
  TEXCOORD3: ['uv3'],
};

/** Any other attribute has the name of its semantic. */
export function attributeFor(semantic: string): string {
  return ATTRIBUTES[semantic]?.[0] ?? semantic;
}

/** Before an attribute's name: the uniform that says whether the geometry has it. */
export const HAS = 'shaderlabc_has_';

/** The uniform that says what to do with the colour: 1 encodes it as sRGB, and -1 decodes it. */
export const TRANSFER = 'shaderlabc_transfer';
/** Whether to set alpha to 1. An opaque shader may leave anything there, and the page would show through. */
export const OPAQUE = 'shaderlabc_opaque';

const FINAL_MAIN = `
uniform int ${TRANSFER};
uniform bool ${OPAQUE};
void main() {
    shaderlabc_main();
    if (${OPAQUE}) OUTPUT.a = 1.0;
    vec3 c = max(OUTPUT.rgb, 0.0);
    if (${TRANSFER} > 0) OUTPUT.rgb = mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, step(c, vec3(0.0031308)));
    if (${TRANSFER} < 0) OUTPUT.rgb = mix(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, step(c, vec3(0.04045)));
}
`;

function withoutVersion(code: string): string {
  return code.slice(code.indexOf('\n'));
}

export function vertexCode({ vertex }: LinkedStages): string {
  const names = new Set<string>();
  const reads: string[] = [];
  let code = withoutVersion(vertex.code);
  for (const { semantic, symbol } of vertex.inputs ?? []) {
    const [name, value = name, otherwise = 'vec4(0.0, 0.0, 0.0, 1.0)'] = ATTRIBUTES[semantic] ?? [semantic];
    names.add(name);
    if (semantic === 'TANGENT0') names.add('normal');
    code = code.replace(new RegExp(`^layout\\(location = \\d+\\) in (?:\\w+ )?(\\w+) ${symbol};`, 'm'), (_line, type: string) => {
      reads.push(`    ${symbol} = ${type}(${HAS}${name} ? ${value} : ${otherwise});\n`);
      return `${type} ${symbol};`;
    });
  }
  // The attributes come last, and the author's own use of their names is renamed.
  const words = [...names];
  return [
    ...words.map((name) => `#define ${name} shaderlabc_${name}`),
    code.replace('void main()', 'void shaderlabc_main()'),
    ...words.map((name) => `#undef ${name}\nin highp vec4 ${name};\nuniform bool ${HAS}${name};`),
    `void main() {\n${reads.join('')}    shaderlabc_main();\n}`,
  ].join('\n');
}

export function fragmentCode({ fragment }: LinkedStages): string {
  const code = withoutVersion(fragment.code);
  const output = fragment.outputs?.find(({ location, scalar, components }) => location === 0 && scalar === 'float' && components === 4);
  return output ? code.replace('void main()', 'void shaderlabc_main()') + FINAL_MAIN.replaceAll('OUTPUT', output.symbol) : code;
}
