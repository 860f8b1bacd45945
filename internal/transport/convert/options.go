package convert

import (
	"slices"

	"google.golang.org/protobuf/proto"

	"github.com/hovershell/hovershell/internal/play/options"
	"github.com/hovershell/hovershell/protocol"
	"github.com/hovershell/hovershell/sim"
)

// Settings returns the options that a message names.
func Settings(named []*protocol.Setting) (settings []options.Setting) {
	for _, s := range named {
		settings = append(settings, options.Setting{Name: s.GetName(), Value: s.GetValue()})
	}
	return settings
}

func wireSettings(settings []options.Setting) (named []*protocol.Setting) {
	for _, s := range settings {
		named = append(named, &protocol.Setting{Name: s.Name, Value: s.Value})
	}
	return named
}

// optionList describes a game's options: once if an option is the same in every mode,
// and otherwise once for each mode that has it.
func optionList(game *sim.Game) (list []*protocol.Option) {
	for _, flag := range options.Flags(*game) {
		var byMode []*protocol.Option
		var modes []string
		for _, mode := range game.Modes {
			for _, row := range options.For(game, mode.Name) {
				if row.Name == flag.Name {
					byMode, modes = append(byMode, option(&row)), append(modes, mode.Name)
				}
			}
		}
		differs := func(other *protocol.Option) bool { return !proto.Equal(other, byMode[0]) }
		if len(modes) == len(game.Modes) && !slices.ContainsFunc(byMode, differs) {
			list = append(list, byMode[0])
			continue
		}
		for i, described := range byMode {
			described.Mode = modes[i]
		}
		list = append(list, byMode...)
	}
	return list
}

func option(row *options.Option) *protocol.Option {
	described := &protocol.Option{
		Name: row.Name, Label: row.Label, Help: row.Help, Kind: string(row.Kind), Min: int32(row.Min), Max: int32(row.Max),
		Choices: row.Offered(row.Default), DefaultValue: row.Default, DefaultLabel: row.DefaultLabel,
		Alias: row.Alias, RoomOnly: row.RoomOnly, Portable: row.Portable,
	}
	if row.Excludes.Name != "" {
		described.Excludes = &protocol.Setting{Name: row.Excludes.Name, Value: row.Excludes.Value}
	}
	return described
}
