// The server takes uPlot.esm.js from its WebJar. This gives it the types of the same release on npm.
export { default } from "uplot";
