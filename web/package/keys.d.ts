// web/build puts that file in the place of this one.

export * from "../js/keys.js";
