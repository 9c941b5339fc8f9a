#include "widgets/document/pasted_bytes.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/limits.h"
#include "core/binary/c_array.h"
#include "core/binary/spelled_bytes.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/qt_text.h"
#include "widgets/document/document_files.h"

#include <QApplication>
#include <QClipboard>
#include <QCryptographicHash>
#include <QDir>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QStandardPaths>

namespace rootsig::ui {
namespace {

QDir pastedFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/pasted"};
}

bool holdsArrays(const SourcePtr& text) {
    Diagnostics ignored;
    return !findContainerArrays(text, ignored).empty();
}

Result<QString> keep(std::string_view bytes, const QString& suffix) {
    constexpr qsizetype mostKept = 50;
    const QDir folder = pastedFolder();
    folder.mkpath(".");
    for (const QFileInfo& old : folder.entryInfoList({"pasted-??????.*"}, QDir::Files, QDir::Time).mid(mostKept))
        QFile::remove(old.filePath());
    const QByteArray hash = QCryptographicHash::hash(QByteArrayView(bytes), QCryptographicHash::Sha1).toHex();
    QString path = folder.filePath("pasted-" + hash.left(6) + suffix);
    return (fileHolds(path.toStdString(), bytes) ? Result<void>() : saveBytes(path, bytes)).map([&] { return path; });
}

bool clipboardIsForOpening(const Workspace& workspace) {
    QWidget* focus = QApplication::focusWidget();
    const auto* box = qobject_cast<QPlainTextEdit*>(focus);
    const Document* document = workspace.active();
    const bool isInSignature = box && document && box->document() == &document->buffer() && !document->isSource();
    const bool takesText = qobject_cast<QLineEdit*>(focus) || (box && !box->isReadOnly() && !isInSignature);
    return !takesText && spellsBlob(QApplication::clipboard()->text());
}

class PasteCatcher : public QObject {
public:
    PasteCatcher(Workspace& workspace, QWidget& window) : QObject(&window), workspace_(workspace) {}

protected:
    bool eventFilter(QObject* receiver, QEvent* event) override {
        if ((event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) ||
            !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Paste) || !receiver->isWidgetType() ||
            QApplication::activeWindow() != parent())
            return false;
        if (event->type() == QEvent::KeyPress)
            return pasteAsBlob(workspace_);
        if (!clipboardIsForOpening(workspace_))
            return false;
        event->accept();
        return true;
    }

private:
    Workspace& workspace_;
};

} // namespace

bool spellsBlob(const QString& text) {
    const SourcePtr source = makeSource({}, text.toStdString());
    const std::optional<SpelledBytes> spelled = readSpelledBytes(source->content());
    return spelled ? spelled->isBlob : holdsArrays(source);
}

Result<Document*> openPasted(Workspace& workspace, const QString& text) {
    if (text.trimmed().isEmpty())
        return failure("the clipboard holds no text");
    if (static_cast<size_t>(text.size()) > limits::fileBytes)
        return failure(formatted("the text is longer than the limit of {} MiB", limits::fileBytes >> 20));
    return makeInput("pasted", text.toStdString()).and_then([&](const Input& input) -> Result<Document*> {
        const QString suffix = input.kind == InputKind::Binary     ? ".bin"
                               : input.kind == InputKind::Metadata ? ".ll"
                               : input.kind == InputKind::Json     ? ".json"
                               : holdsArrays(input.file)           ? ".h"
                                                                   : "";
        if (suffix.isEmpty())
            return workspace.add(std::make_unique<Document>(QObject::tr("pasted"), input.file->content()));
        return keep(input.file->content(), suffix).and_then([&](const QString& path) { return workspace.open(path); });
    });
}

bool pasteAsBlob(Workspace& workspace) {
    if (!clipboardIsForOpening(workspace))
        return false;
    if (const Result<Document*> opened = openPasted(workspace, QApplication::clipboard()->text()); opened)
        emit workspace.announced(QObject::tr("Opened the pasted bytes"));
    else
        complain(QApplication::activeWindow(), QObject::tr("The pasted bytes cannot be opened."), qt(opened.error()));
    return true;
}

void catchPastedBlobs(Workspace& workspace, QWidget& window) {
    qApp->installEventFilter(new PasteCatcher(workspace, window));
}

QString folderToSaveIn(const QString& file) {
    const QDir folder = QFileInfo(file).dir();
    return folder.absolutePath() == pastedFolder().absolutePath() ? QDir::homePath() : folder.path();
}

} // namespace rootsig::ui
