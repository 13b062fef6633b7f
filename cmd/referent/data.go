package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"referent/internal/project"
)

// dataFlags belong to every command that works on a data folder.
type dataFlags struct {
	Data string `default:"${data}" placeholder:"DIR" help:"The data folder (default: $$REFERENT_DATA, else referent-data)."`
}

// withService opens the data folder for work, and makes it if needed.
func (f dataFlags) withService(ctx context.Context, work func(*project.Service) error) error {
	service, err := project.Open(ctx, f.Data)
	if err != nil {
		return fmt.Errorf("cannot open the data folder %s: %w", f.Data, err)
	}
	return errors.Join(work(service), service.Close())
}

// withExisting is withService for commands to which an empty folder is no use.
func (f dataFlags) withExisting(ctx context.Context, work func(*project.Service) error) error {
	if _, err := os.Stat(filepath.Join(f.Data, project.DatabaseName)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no Referent data in %s; name the folder with --data or REFERENT_DATA", f.Data)
	}
	return f.withService(ctx, work)
}

// projectFlags belong to every command that works on one project.
type projectFlags struct {
	dataFlags
	Project string `required:"" placeholder:"NAME" help:"The name of the project."`
}

func (f projectFlags) withProject(ctx context.Context, work func(*project.Service, project.Project) error) error {
	return f.withExisting(ctx, func(service *project.Service) error {
		p, err := service.ProjectNamed(ctx, f.Project)
		if errors.Is(err, project.ErrNotFound) {
			return f.unknownProject(ctx, service)
		}
		if err != nil {
			return err
		}
		return work(service, p)
	})
}

func (f projectFlags) unknownProject(ctx context.Context, service *project.Service) error {
	projects, err := service.Projects(ctx, project.Operator)
	if err != nil {
		return err
	}
	if len(projects) == 0 {
		return fmt.Errorf("there is no project %q; %s has no projects yet", f.Project, f.Data)
	}
	names := make([]string, len(projects))
	for i, p := range projects {
		names[i] = strconv.Quote(p.Name)
	}
	return fmt.Errorf("there is no project %q; %s has %s", f.Project, f.Data, strings.Join(names, ", "))
}
