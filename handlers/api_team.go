package handlers

import (
	"context"
	"net/http"
	"path"

	"referent/internal/project"
	"referent/web"
)

type projectInput struct {
	Project int64 `path:"project"`
}

type projectBody[T any] struct {
	Project int64 `path:"project"`
	Body    T
}

type membership struct {
	Name string       `json:"name" doc:"Of an account."`
	Role project.Role `json:"role" enum:"annotator,adjudicator,lead"`
}

type newInvitation struct {
	Role   project.Role `json:"role" enum:"annotator,adjudicator,lead"`
	Places int          `json:"places,omitempty" default:"1" doc:"How many people can use it."`
}

type invitationLink struct {
	Path string `json:"path" doc:"The link's path on this server. It is given only when it is made."`
}

type layerSharing struct {
	OpenLayers bool `json:"openLayers"`
}

type assignmentInput struct {
	Document int64 `path:"document"`
	User     int64 `path:"user"`
}

func (a api) teamOperations() {
	s := a.service
	wholeListing(a, project.Adjudicator, "/projects/{project}/members", "listMembers", "List a project's team", s.Team)

	operation(a, project.Lead, http.MethodPost, "/projects/{project}/members", "setRole", "Add an account to the team, or change its role",
		func(ctx context.Context, in *projectBody[membership]) (struct{}, error) {
			return struct{}{}, s.SetRole(ctx, in.Project, in.Body.Name, in.Body.Role)
		})

	operation(a, project.Lead, http.MethodDelete, "/projects/{project}/members/{user}", "removeMember", "Take someone out of the team",
		func(ctx context.Context, in *struct {
			Project int64 `path:"project"`
			User    int64 `path:"user"`
		},
		) (struct{}, error) {
			return struct{}{}, s.RemoveMember(ctx, in.Project, in.User)
		})

	operation(a, project.Lead, http.MethodPost, "/projects/{project}/invitations", "invite", "Make a link by which people join",
		func(ctx context.Context, in *projectBody[newInvitation]) (invitationLink, error) {
			secret, err := s.Invite(ctx, in.Project, in.Body.Role, in.Body.Places)
			return invitationLink{web.Path("/join/" + secret)}, err
		})

	wholeListing(a, project.Lead, "/projects/{project}/invitations", "listInvitations", "List the invitations that still work", s.Invitations)

	operation(a, project.Lead, http.MethodDelete, "/projects/{project}/invitations/{invitation}", "withdrawInvitation", "End an invitation",
		func(ctx context.Context, in *struct {
			Project    int64 `path:"project"`
			Invitation int64 `path:"invitation"`
		},
		) (struct{}, error) {
			return struct{}{}, s.Withdraw(ctx, in.Project, in.Invitation)
		})

	operation(a, anyone, http.MethodPost, "/join", "join", "Accept an invitation",
		func(ctx context.Context, in *struct{ Body invitationLink }) (struct{}, error) {
			return struct{}{}, s.Join(ctx, path.Base(in.Body.Path), userOf(ctx))
		})

	operation(a, project.Lead, http.MethodPut, "/projects/{project}/sharing", "setSharing", "Say whether annotators see one another's layers",
		func(ctx context.Context, in *projectBody[layerSharing]) (layerSharing, error) {
			return in.Body, s.SetOpenLayers(ctx, in.Project, in.Body.OpenLayers)
		})
}

func (a api) assignmentOperations() {
	s := a.service
	listing(a, project.Adjudicator, "/projects/{project}/assignments", "listAssignments", "List the documents with who has them",
		func(ctx context.Context, in *projectList, page project.Page) ([]project.Allotment, error) {
			return s.Allotments(ctx, in.Project, project.AllotmentFilter{}, page)
		})

	operation(a, project.Lead, http.MethodPost, "/projects/{project}/assignments", "assign", "Give documents to people",
		func(ctx context.Context, in *projectBody[project.Assigning]) (project.Assigned, error) {
			return s.Assign(ctx, in.Project, in.Body)
		})

	operation(a, project.Lead, http.MethodDelete, "/documents/{document}/assignments/{user}", "unassign", "Take a document off someone's queue",
		func(ctx context.Context, in *assignmentInput) (struct{}, error) {
			return struct{}{}, s.Unassign(ctx, in.Document, in.User)
		})

	operation(a, project.Annotator, http.MethodGet, "/projects/{project}/queue", "getQueue", "List what waits for you",
		func(ctx context.Context, in *projectInput) (project.Queue, error) {
			return s.Queue(ctx, userOf(ctx), in.Project)
		})

	operation(a, project.Annotator, http.MethodPost, "/documents/{document}/finish", "finish", "Say that you are done with a document",
		func(ctx context.Context, in *documentInput) (struct{}, error) {
			return struct{}{}, s.Finish(ctx, userOf(ctx), in.Document)
		})

	operation(a, project.Annotator, http.MethodPost, "/documents/{document}/assignments/{user}/reopen", "reopen", "Put a finished document back in a queue",
		func(ctx context.Context, in *assignmentInput) (struct{}, error) {
			return struct{}{}, s.Reopen(ctx, userOf(ctx), in.Document, in.User)
		})
}
