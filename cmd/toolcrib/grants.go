package main

import (
	"context"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/host"
	"github.com/toolcrib/toolcrib/plugins/extism"
	"github.com/toolcrib/toolcrib/spec"
)

// grants are what the command line gives to tools. Nothing else can.
type grants struct {
	net, secrets, plugins []string
	yes                   bool
}

func grantFlags(cmd *cobra.Command) *grants {
	g, flags := new(grants), cmd.Flags()
	flags.StringSliceVar(&g.net, "allow-net", nil, "let tools reach these `HOSTS`: names, *.suffixes, addresses, CIDRs, or * for any public one")
	flags.StringArrayVar(&g.secrets, "secret", nil, "as `NAME@HOST[,HOST]`, let the environment variable NAME be sent to those hosts")
	flags.StringArrayVar(&g.plugins, "plugin", nil, "as `NAME=FILE.wasm`, supply an Extism plugin as the bean NAME")
	flags.BoolVarP(&g.yes, "yes", "y", false, "approve every call that needs approval")
	return g
}

// options leaves Approve nil unless the user has approved everything.
func (g *grants) options() (opts host.Options, err error) {
	opts.AllowNet, opts.AllowNetOnly = g.net, true
	if g.yes {
		opts.Approve = func(context.Context, host.Approval) (bool, error) { return true, nil }
	}
	if opts.Secrets, err = bindSecrets(g.secrets); err == nil {
		opts.Beans, err = openPlugins(g.plugins)
	}
	return opts, err
}

func openPlugins(flags []string) (map[string]any, error) {
	beans := map[string]any{}
	for _, flag := range flags {
		name, path, _ := strings.Cut(flag, "=")
		if name == "" || path == "" {
			return nil, usagef("--plugin takes NAME=FILE.wasm, where NAME is the bean that a manifest names")
		}
		if beans[name] != nil {
			return nil, usagef("--plugin: %q is given twice", name)
		}
		plugin, err := extism.Open(context.Background(), path)
		if err != nil {
			return nil, usagef("--plugin: %v", fileError(err))
		}
		beans[name] = plugin
	}
	return beans, nil
}

// bindSecrets never quotes a NAME in its errors, in case the user wrote the secret itself there.
func bindSecrets(flags []string) (func(context.Context, host.SecretRequest) (string, error), error) {
	var secrets []host.Secret
	for _, flag := range flags {
		at := strings.LastIndexByte(flag, '@')
		if at < 1 || at == len(flag)-1 || strings.Contains(flag, "=") {
			return nil, usagef("--secret takes NAME@HOST, where NAME is an environment variable and HOST is where it may be sent")
		}
		name, hosts := flag[:at], flag[at+1:]
		value := os.Getenv(name)
		if value == "" {
			return nil, usagef("--secret: the environment variable that is named before @%s is empty or not set", hosts)
		}
		secrets = append(secrets, host.Secret{Name: name, Value: value, Hosts: strings.Split(hosts, ",")})
	}
	resolve, err := host.BindSecrets(secrets...)
	if err != nil {
		return nil, usagef("--secret: %s", strings.TrimPrefix(err.Error(), "host: "))
	}
	return resolve, nil
}

// grantHint names the flag that a failed call lacked, if any.
func grantHint(failure *host.Error) string {
	switch {
	case strings.Contains(failure.Message, "AllowNet"): // also when a script let a refused fetch escape
		return "--allow-net HOST adds to AllowNet"
	case failure.Class == host.CredentialMissing:
		return "--secret NAME@HOST supplies one"
	}
	return ""
}

// open starts a Host with some of a catalog's tools, which asks for approval on
// the terminal. The caller closes it.
func (g *grants) open(ctx context.Context, c *catalog, tools []spec.Tool) (*host.Host, error) {
	opts, err := g.options()
	if err != nil {
		return nil, err
	}
	if opts.Approve == nil {
		opts.Approve = new(prompter).approve
	}
	return c.open(ctx, opts, tools)
}
