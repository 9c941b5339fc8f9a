#include "core/base/files.h"
#include "tests/window/support/studio.h"
#include "widgets/document/document_files.h"

#include <QtWidgets>

#include <csignal>
#include <sys/fsuid.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace rootsig;
using namespace rootsig::test;

/// Whatever happens to a file, neither it nor the text in the window is lost.
class SafetyTest : public QObject {
    Q_OBJECT

    /// Writes fail after a few bytes, as on a full disk.
    static auto fillDisk() {
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{100, usual.rlim_max};
        static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
        setrlimit(RLIMIT_FSIZE, &tight);
        return qScopeGuard([usual] { setrlimit(RLIMIT_FSIZE, &usual); });
    }

    /// Root may write any file.
    static auto actAsOrdinaryUser() {
        constexpr uid_t nobody = 65534;
        return qScopeGuard([usual = setfsuid(nobody)] { setfsuid(static_cast<uid_t>(usual)); });
    }

    static QStringList filesIn(const Folder& folder) { return QDir(qt(folder.path())).entryList(QDir::Files); }

private slots:
    void fullDisk() {
        const std::string original = "CBV(b0) // " + std::string(5000, 'x');
        Studio studio;
        studio.open("a.rootsig", original);
        studio.append("!");
        {
            const auto restore = fillDisk();
            QTRY_VERIFY(studio.window.statusBar()->currentMessage().startsWith("No recovery copy"));
            studio.willAnswer("OK");
            studio.press(QKeySequence::Save);
            studio.willAnswer("Save");
            studio.willAnswer("OK");
            studio.press(Qt::CTRL | Qt::Key_W);
        }
        VERIFY_CONTAINS(studio.asked, "a.rootsig was not saved");
        QCOMPARE(studio.folder.read("a.rootsig"), original);
        QCOMPARE(filesIn(studio.folder), QStringList{"a.rootsig"});
        QVERIFY(studio.document().isModified());
        studio.press(QKeySequence::Save);
        QCOMPARE(studio.folder.read("a.rootsig"), original + '!');
    }

    void readOnlyFile() {
        Studio studio;
        studio.open("a.rootsig", "CBV(b0)");
        std::filesystem::permissions(studio.folder.path(), std::filesystem::perms::all);
        QVERIFY(QFile::setPermissions(studio.document().path(), QFile::ReadOwner | QFile::ReadOther));
        studio.append(",");
        studio.willAnswer("OK");
        {
            const auto restore = actAsOrdinaryUser();
            studio.press(QKeySequence::Save);
        }
        VERIFY_CONTAINS(studio.asked, "Permission denied");
        QCOMPARE(studio.folder.read("a.rootsig"), "CBV(b0)");
        studio.willAnswer(qt(studio.folder.path("b.rootsig")));
        studio.press(Qt::CTRL | Qt::SHIFT | Qt::Key_S);
        QCOMPARE(studio.folder.read("b.rootsig"), "CBV(b0),");
    }

    void vanishedFolder() {
        Studio studio;
        studio.open("gone/a.rootsig", "CBV(b0)");
        QVERIFY(QDir(qt(studio.folder.path("gone"))).removeRecursively());
        QTRY_VERIFY(studio.notices().contains("no longer on disk"));
        studio.willAnswer("Cancel");
        studio.press(Qt::CTRL | Qt::Key_W);
        QCOMPARE(studio.text(), "CBV(b0)");
        studio.press(QKeySequence::Save);
        QCOMPARE(studio.folder.read("gone/a.rootsig"), "CBV(b0)");
    }

    void killDuringSave() {
        const Folder folder;
        const std::string before(300'000, 'a'), after(400'000, 'b');
        const QString path = qt(folder.write("a.rootsig", before));
        for (const rlim_t written : {0, 1, 4096, 399'999}) {
            const pid_t child = fork();
            if (child == 0) {
                // Killed in the middle of the write that passes this size.
                const rlimit size{written, written};
                setrlimit(RLIMIT_FSIZE, &size);
                static_cast<void>(std::signal(SIGXFSZ, [](int) { static_cast<void>(std::raise(SIGKILL)); }));
                _exit(ui::saveBytes(path, after) ? 0 : 1);
            }
            int status = 0;
            waitpid(child, &status, 0);
            QVERIFY(WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL);
            QVERIFY(folder.read("a.rootsig") == before);
        }
        QVERIFY(ui::saveBytes(path, after));
        QVERIFY(folder.read("a.rootsig") == after);
    }

    void twoWindowsOnOneFile() {
        Studio first;
        first.open("a.rootsig", "CBV(b0)");
        Studio second(true);
        second.window.files().open(first.document().path());
        first.settle();
        first.append(", SRV(t0)");
        first.press(QKeySequence::Save);
        QTRY_COMPARE(second.text(), "CBV(b0), SRV(t0)");

        second.settle();
        second.append(", UAV(u2)");
        first.settle();
        first.append(", UAV(u1)");
        first.press(QKeySequence::Save);
        first.stopAnswering();
        second.settle();
        second.willAnswer("Save As");
        second.willAnswer(qt(first.folder.path("b.rootsig")));
        second.press(QKeySequence::Save);
        VERIFY_CONTAINS(second.asked, "changed by another program");
        QCOMPARE(first.folder.read("a.rootsig"), "CBV(b0), SRV(t0), UAV(u1)");
        QCOMPARE(first.folder.read("b.rootsig"), "CBV(b0), SRV(t0), UAV(u2)");
    }

    void fileBeyondTheEditorIsRefused() {
        Studio studio;
        for (const char filler : {'\n', ' '}) {
            studio.willAnswer("OK");
            studio.open("a.hlsl", std::string(2'000'000, filler));
        }
        VERIFY_CONTAINS(studio.asked, "limit of 1000000 lines");
        VERIFY_CONTAINS(studio.asked, "Line 1 is longer than the editor's limit of 1 MiB");
        QVERIFY(studio.window.workspace().documents().isEmpty());
    }
};

QTEST_MAIN(SafetyTest)
#include "safety_test.moc"
