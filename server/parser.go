package server

import (
	"os"
	"reflect"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/internal/text/duration"
	"github.com/hovershell/hovershell/sim"
)

func newParser(games []sim.Game, more ...kong.Option) (*kong.Kong, error) {
	line := new(commandLine)
	return kong.New(line, append(more,
		kong.Name("hovershell"),
		kong.Description("Real-time games for SSH and browser players. `hovershell serve --help` lists the server's flags."),
		kong.TypeMapper(reflect.TypeFor[time.Duration](), kong.MapperFunc(decodeDuration)),
		kong.DefaultEnvars("HOVERSHELL"),
		kong.PostBuild(ignoreEmptyVariables),
		kong.PostBuild(func(parser *kong.Kong) error {
			addOptionFlags(parser.Model, games, &line.Duel.Settings)
			return nil
		}),
	)...)
}

// addOptionFlags gives duel a flag for each option of the games. Those that are used go to settings.
func addOptionFlags(model *kong.Application, games []sim.Game, settings *[]options.Setting) {
	duel := model.Children[slices.IndexFunc(model.Children, func(command *kong.Node) bool { return command.Name == "duel" })]
	for _, option := range options.WithoutRoomOnly(options.Flags(games...)) {
		flag := &kong.Flag{PlaceHolder: option.Placeholder()}
		flag.Value = &kong.Value{
			Flag: flag, Name: option.Name, Help: option.Usage(), Tag: new(kong.Tag), Target: reflect.New(reflect.TypeFor[string]()).Elem(),
			Mapper: kong.MapperFunc(func(ctx *kong.DecodeContext, _ reflect.Value) error {
				setting := options.Setting{Name: option.Name}
				err := ctx.Scan.PopValueInto("value", &setting.Value)
				*settings = append(*settings, setting)
				return err
			}),
		}
		duel.Flags = append(duel.Flags, flag)
	}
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
