package snapshot_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rowcall/rowcall/source"
)

const (
	writerStore = "ROWCALL_TEST_WRITER_STORE"
	killedRows  = 2000
)

// numbered returns the content that must be version n.
func numbered(n int) *source.Origin {
	return source.Bytes("t.csv", []byte("Version\n"+strings.Repeat(fmt.Sprintln(n), killedRows)))
}

// announcingDir tells the parent process when a save begins.
type announcingDir struct{ source.Dir }

func (d announcingDir) Put(ctx context.Context, name string, data []byte) error {
	fmt.Print(".")
	return d.Dir.Put(ctx, name, data)
}

func TestMain(m *testing.M) {
	if dir := os.Getenv(writerStore); dir != "" { // save new versions until killed
		ctx := context.Background()
		s := must(source.Open(ctx, source.Stored(), &source.Options{Store: announcingDir{source.Dir(dir)}, Key: "t"}))
		for {
			must(0, s.Replace(ctx, numbered(s.Status().Version+1)))
		}
	}
	m.Run()
}

func TestKilledWhileSaving(t *testing.T) {
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	opts := &source.Options{Store: source.Dir(dir), Key: "t"}
	must(0, must(source.Open(t.Context(), numbered(1), opts)).Close())
	version, inMidWrite := 1, 0
	for range 200 {
		writer := exec.CommandContext(t.Context(), must(os.Executable()))
		writer.Env, writer.Stderr = append(os.Environ(), writerStore+"="+dir), os.Stderr
		saves := must(writer.StdoutPipe())
		must(0, writer.Start())
		for range 1 + random.IntN(3) {
			must(saves.Read(make([]byte, 1)))
		}
		time.AfterFunc(time.Duration(random.IntN(2000))*time.Microsecond, func() { _ = writer.Process.Kill() })
		_ = writer.Wait()

		s, err := source.Open(t.Context(), source.Stored(), opts)
		if err != nil {
			t.Fatal(err)
		}
		d := must(s.Dataset(t.Context()))
		if d.Info().Version < version {
			t.Fatalf("version %d came after %d", d.Info().Version, version)
		}
		version = d.Info().Version
		for row := range killedRows {
			if got := d.Table("t").Row(row)[0].String(); got != fmt.Sprint(version) {
				t.Fatalf("row %d of version %d is %s", row, version, got)
			}
		}
		must(0, s.Close())
		drafts := must(os.ReadDir(filepath.Join(dir, ".drafts")))
		if inMidWrite += len(drafts); len(drafts) > 1 {
			t.Fatalf("%d drafts have piled up", len(drafts))
		}
	}
	if t.Logf("%d versions; %d kills left a draft", version, inMidWrite); version == 1 {
		t.Error("no save ever finished")
	}
}
