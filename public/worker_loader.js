// A worker's first message is its WebAssembly, from spawn.js. Then src/bin/worker.rs takes over.
/* global wasm_bindgen */
"use strict";

importScripts("worker.js");

// @ts-expect-error -- The build writes worker.js, which declares this.
onmessage = ({ data }) => wasm_bindgen.initSync({ module: data });
