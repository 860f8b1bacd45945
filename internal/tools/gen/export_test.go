package gen

// The tests that start a server are in package gen_test, since server imports gen.
var RunJS, RunCSharp = runJS, runCSharp
