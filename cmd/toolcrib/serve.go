package main

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/toolcrib/toolcrib/host/mcp"
)

const tokenVariable = "TOOLCRIB_TOKEN"

func newServeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve PATH",
		Short: "Serve tools to an agent over MCP",
		Long: `Serve tools over the Model Context Protocol: on standard input and output, for a
client that starts this command, or with --http as streamable HTTP.

An address without a host is on loopback. Any other needs a bearer token, from
` + tokenVariable + ` or --token-file. A call that needs approval is put to the
client's user, and is denied if the client cannot ask.`,
		Example: `  toolcrib serve tools --watch
  toolcrib serve tools --http :8080
  toolcrib serve tools --http 0.0.0.0:8080 --token-file token.txt`,
		Args:              pathAnd(0),
		ValidArgsFunction: completePath,
	}
	granted, flags := grantFlags(cmd), cmd.Flags()
	address := flags.String("http", "", "listen on `ADDR`, such as :8080, instead of standard input")
	tokenFile := flags.String("token-file", "", "require of HTTP clients the bearer token in `FILE`")
	origins := flags.StringSlice("allow-origin", nil, "accept HTTP requests from these web `ORIGINS`")
	watch := flags.Bool("watch", false, "reload the tools when their files change")
	scripts := flags.Bool("scripts", false, "offer run_script, with which a model runs its own script over the tools")
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		ctx, stderr := cmd.Context(), cmd.ErrOrStderr()
		serving := mcp.Options{Version: version(), Origins: *origins, Logger: slog.New(slog.NewTextHandler(stderr, nil))}
		if *scripts {
			serving.ScriptTool = "run_script"
		}
		if flags.Changed("http") {
			if serving.Token, err = readToken(*tokenFile, flags.Changed("token-file")); err != nil {
				return err
			}
		} else if flags.Changed("token-file") || flags.Changed("allow-origin") {
			return usagef("--token-file and --allow-origin need --http")
		}
		opts, err := granted.options()
		if err != nil {
			return err
		}
		opts.Logger = slog.New(slog.NewTextHandler(stderr, &slog.HandlerOptions{Level: slog.LevelWarn}))
		c, err := load(args[0])
		if err != nil {
			return err
		}
		h, err := c.open(ctx, opts, c.tools)
		if err != nil {
			return err
		}
		defer h.Close(ctx)
		server, err := mcp.NewServer(h, serving)
		if err != nil {
			return err
		}
		if *watch {
			stop, err := watchCatalog(ctx, h, c, stderr)
			if err != nil {
				return fmt.Errorf("--watch: %w", err)
			}
			defer stop()
		}
		if flags.Changed("http") {
			return serveHTTP(cmd, server, *address, c)
		}
		fmt.Fprintf(stderr, "Serving %s on standard input and output\n", plural(len(c.tools), "tool"))
		return server.Serve(ctx, os.Stdin, os.Stdout) // the protocol's bytes are not for a terminal
	}
	return cmd
}

func serveHTTP(cmd *cobra.Command, server *mcp.Server, address string, c *catalog) error {
	listener, err := server.Listen(address)
	if errors.Is(err, mcp.ErrNeedsToken) {
		return usagef("--http: %v; set %s or give --token-file", err, tokenVariable)
	} else if _, malformed := errors.AsType[*net.AddrError](err); malformed {
		return usagef("--http: %v", err)
	} else if err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Serving %s at http://%s/mcp\n", plural(len(c.tools), "tool"), listener.Addr())
	return server.ServeListener(cmd.Context(), listener)
}

// readToken refuses a token that is there but empty, lest a slip leave the server open.
func readToken(file string, fromFile bool) (string, error) {
	source := tokenVariable
	token, given := os.LookupEnv(tokenVariable)
	if fromFile {
		text, err := readFile(file, 1<<20)
		if err != nil {
			return "", usagef("--token-file: %v", err)
		}
		source, token, given = file, string(text), true
	}
	token = strings.TrimSpace(token)
	if given && (token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' })) {
		return "", usagef("%s must hold one token, in ASCII and without spaces", source)
	}
	return token, nil
}
