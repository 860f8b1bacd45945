package accounts

import (
	"context"
	"slices"
)

// OnlineFollowers returns those who follow a person and are connected anywhere. Someone whom the person ignores is not among them.
func (d *Directory) OnlineFollowers(ctx context.Context, of *Record) ([]int64, error) {
	followers, err := d.store.Followers(ctx, of.ID)
	return slices.DeleteFunc(followers, func(id int64) bool { return of.Ignores(id) || !d.IsOnline(id) }), err
}
