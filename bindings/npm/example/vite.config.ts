import shaderlabc from 'shaderlabc/vite';

export default { plugins: [shaderlabc()], resolve: { dedupe: ['three'] } };
