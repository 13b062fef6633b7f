package main

import (
	"cmp"
	"runtime/debug"
)

// release is set by .ci/dist.
var release string

// version is otherwise the one that Go derives from the commit.
func version() string {
	if build, known := debug.ReadBuildInfo(); known {
		return cmp.Or(release, build.Main.Version, "(devel)")
	}
	return cmp.Or(release, "(devel)")
}
