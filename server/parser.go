package server

import (
	"os"
	"reflect"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/hovershell/hovershell/internal/text/duration"
)

func newParser(options ...kong.Option) (*kong.Kong, error) {
	return kong.New(new(commandLine), append(options,
		kong.Name("hovershell"),
		kong.Description("Real-time games for SSH and browser players. `hovershell serve --help` lists the server's flags."),
		kong.TypeMapper(reflect.TypeFor[time.Duration](), kong.MapperFunc(decodeDuration)),
		kong.DefaultEnvars("HOVERSHELL"),
		kong.PostBuild(ignoreEmptyVariables),
	)...)
}

func decodeDuration(ctx *kong.DecodeContext, target reflect.Value) error {
	var text string
	if err := ctx.Scan.PopValueInto("time", &text); err != nil {
		return err
	}
	length, err := duration.Parse(text)
	target.SetInt(int64(length))
	return err
}

// ignoreEmptyVariables is for Compose and its like, which pass on a variable
// that is not set as an empty one.
func ignoreEmptyVariables(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		if flag, ok := node.(*kong.Flag); ok {
			flag.Tag.Envs = slices.DeleteFunc(slices.Clone(flag.Tag.Envs), func(name string) bool {
				value, set := os.LookupEnv(name)
				return set && value == ""
			})
		}
		return next(nil)
	})
}
