package main

import (
	"context"
	"fmt"
	"net/url"

	"referent/internal/project"
)

type userCommand struct {
	List  userListCommand  `cmd:"" help:"List the accounts."`
	Add   userAddCommand   `cmd:"" help:"Make an account, and print a link that signs it in once."`
	Role  userRoleCommand  `cmd:"" help:"Add an account to a project, or change its role there."`
	Link  userLinkCommand  `cmd:"" help:"Print a link that signs an account in once."`
	Reset userResetCommand `cmd:"" help:"End an account's password, sessions and tokens, and print such a link."`
	Token userTokenCommand `cmd:"" help:"Print a new token with which a script uses the API as an account."`
}

type userListCommand struct{ dataFlags }

func (c *userListCommand) Run(ctx context.Context, con *console) error {
	return c.withExisting(ctx, func(service *project.Service) error {
		users, err := service.Users(ctx)
		if err != nil {
			return err
		}
		if len(users) == 0 {
			con.note("There are no accounts yet. The link that serve prints makes the first.")
		}
		for _, user := range users {
			role := "member"
			if user.Admin {
				role = "admin"
			}
			if err := con.result("%s\t%s", user.Name, role); err != nil {
				return err
			}
		}
		return nil
	})
}

type userLinkCommand struct {
	Name string `arg:"" help:"The name of the account."`
	dataFlags
	URL siteFlag `default:"http://${address}" env:"REFERENT_URL" placeholder:"URL" help:"Where people reach the server (default: ${default})."`
}

func (c *userLinkCommand) Run(ctx context.Context, con *console) error {
	return c.print(ctx, con, (*project.Service).LinkFor)
}

func (c *userLinkCommand) print(ctx context.Context, con *console, issue func(*project.Service, context.Context, string) (string, error)) error {
	return c.withExisting(ctx, func(service *project.Service) error {
		secret, err := issue(service, ctx, c.Name)
		if err != nil {
			return err
		}
		return con.result("%s", signInLink(c.URL.site, secret))
	})
}

type userResetCommand struct {
	Link userLinkCommand `embed:""`
}

func (c *userResetCommand) Run(ctx context.Context, con *console) error {
	return c.Link.print(ctx, con, (*project.Service).ResetPassword)
}

type userAddCommand struct {
	Link userLinkCommand `embed:""`
}

func (c *userAddCommand) Run(ctx context.Context, con *console) error {
	err := c.Link.withService(ctx, func(service *project.Service) error { return service.AddUser(ctx, c.Link.Name) })
	if err != nil {
		return err
	}
	return c.Link.Run(ctx, con)
}

type userRoleCommand struct {
	Name string `arg:"" help:"The name of the account."`
	Role string `arg:"" enum:"annotator,adjudicator,lead" help:"annotator, adjudicator or lead."`
	projectFlags
}

func (c *userRoleCommand) Run(ctx context.Context) error {
	return c.withProject(ctx, func(service *project.Service, p project.Project) error {
		return service.SetRole(ctx, p.ID, c.Name, project.Role(c.Role))
	})
}

// siteFlag is the address of the application in a browser.
type siteFlag struct{ site *url.URL }

func (f *siteFlag) UnmarshalText(text []byte) (err error) {
	f.site, err = url.Parse(string(text))
	if err != nil || f.site.Host == "" || (f.site.Scheme != "http" && f.site.Scheme != "https") {
		return fmt.Errorf("%q is not an address like https://referent.example.org", text)
	}
	return nil
}

func signInLink(site *url.URL, secret string) *url.URL { return site.JoinPath("welcome", secret) }

type userTokenCommand struct {
	Name string `arg:"" help:"The name of the account."`
	dataFlags
	For  string `default:"A script" placeholder:"PURPOSE" help:"What the account's list of tokens calls it."`
	Days int    `default:"90" placeholder:"N" help:"How long it lasts (default: ${default})."`
}

func (c *userTokenCommand) Run(ctx context.Context, con *console) error {
	return c.withExisting(ctx, func(service *project.Service) error {
		secret, err := service.IssueToken(ctx, c.Name, c.For, c.Days)
		if err != nil {
			return err
		}
		return con.result("%s", secret)
	})
}
