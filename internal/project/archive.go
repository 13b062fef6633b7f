package project

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"referent/internal/format/catalog"
	"referent/internal/store"
	"referent/internal/words"
)

// MaxArchiveSize is that of the zip, in bytes.
const MaxArchiveSize = 8 << 30

// WriteArchive writes a whole project as it stands at one moment, history included.
func (s *Service) WriteArchive(ctx context.Context, project int64, to io.Writer) error {
	return s.store.Read(ctx, func(tx *store.Tx) error { return tx.WriteArchive(ctx, project, to) })
}

// Arrival says how to take in an archive.
type Arrival struct {
	// Name is that of the archive's project when empty.
	Name string
	// SamePeople takes an account here for the archive's account of the same name.
	// Otherwise each gets a new one, since a namesake would gain their rights.
	SamePeople bool
}

// Arrived describes a project that came from an archive.
type Arrived struct {
	Project   Project  `json:"project"`
	Documents int      `json:"documents"`
	Accounts  []string `json:"accounts" doc:"Those that were made, which need a sign-in link."`
}

// ReadArchive adds the project of an archive, whole or not at all. Other writes
// wait while it is copied in.
func (s *Service) ReadArchive(ctx context.Context, user User, fileName string, content io.Reader, how Arrival) (arrived Arrived, err error) {
	if !user.Admin {
		return arrived, forbid("only administrators can bring in a project, as it comes with accounts")
	}
	// Among the uploads, which a server clears out when it starts.
	scratch := s.uploadPath(newID())
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return arrived, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	file, err := os.Create(filepath.Join(scratch, "archive.zip"))
	if err != nil {
		return arrived, err
	}
	defer func() { _ = file.Close() }()
	size, err := io.Copy(file, io.LimitReader(content, MaxArchiveSize+1))
	if size > MaxArchiveSize {
		return arrived, refuse("%s is larger than the limit of %s", fileName, words.Size(MaxArchiveSize))
	} else if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
		return arrived, err
	}
	archive, err := zip.NewReader(file, size)
	if err != nil {
		return arrived, refuse("%s is not a zip, or is cut short", fileName)
	}
	unpacked, err := store.Unpack(ctx, archive, filepath.Join(scratch, DatabaseName))
	if err == nil {
		err = errors.Join(unpacked.Read(ctx, func(from *store.Tx) error {
			return s.store.Write(ctx, func(tx *store.Tx) error { return adopt(ctx, tx, from, how, &arrived) })
		}), unpacked.Close())
	}
	if bad, ok := errors.AsType[*store.BadArchive](err); ok {
		return Arrived{}, refuse("%s: %v", fileName, bad)
	}
	return arrived, err
}

func adopt(ctx context.Context, tx, from *store.Tx, how Arrival, arrived *Arrived) error {
	projects, err := from.Projects()
	if err != nil {
		return &store.BadArchive{Cause: err}
	}
	name, err := cleanName("a project", cmp.Or(how.Name, projects[0].Name))
	if err != nil {
		return err
	}
	_, err = tx.ProjectNamed(name)
	if taken, err := exists(err); err != nil || taken {
		return cmp.Or(err, refuse("there is already a project named %q; give this one another name", name))
	}
	arrived.Accounts = []string{}
	here, err := tx.Users()
	if err != nil {
		return err
	}
	if len(here) == 0 {
		// The first account leads every project, so it must not be one that the archive names.
		return refuse("this server has no account yet; make its administrator first")
	}
	var last int64
	for _, user := range here {
		last = max(last, user.ID)
	}
	id, err := tx.Adopt(ctx, from, name, func(theirs User) (int64, error) {
		if known, err := tx.UserNamed(theirs.Name); err == nil && known.StandIn == theirs.StandIn && (known.StandIn || how.SamePeople && known.ID <= last) {
			return known.ID, nil
		}
		made := User{StandIn: theirs.StandIn, Name: catalog.UniqueName(theirs.Name, func(name string) bool {
			_, err := tx.UserNamed(name)
			return err == nil
		})}
		if !made.StandIn {
			arrived.Accounts = append(arrived.Accounts, made.Name)
		}
		return addAccount(tx, made)
	})
	if err != nil {
		return err
	}
	totals, totalsErr := tx.Totals(id)
	arrived.Documents = totals.Documents
	arrived.Project, err = tx.Project(id)
	return cmp.Or(totalsErr, err)
}
