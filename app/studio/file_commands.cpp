#include "app/studio/file_commands.h"

#include "app/studio/file_location.h"
#include "core/analysis/packs.h"
#include "core/base/format.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/qt_text.h"
#include "widgets/document/document_files.h"
#include "widgets/document/examples.h"
#include "widgets/document/outputs.h"
#include "widgets/document/pasted_bytes.h"
#include "widgets/panels/output_panel.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QMenu>
#include <QPointer>
#include <QSettings>

namespace rootsig::ui {
namespace {

constexpr const char* recentKey = "recentFiles";

void noteRecent(const QString& path) {
    constexpr qsizetype mostKept = 12;
    QStringList paths = QStringList(path) + FileCommands::recentFiles();
    paths.removeDuplicates();
    QSettings().setValue(recentKey, paths.mid(0, mostKept));
}

QString nameOf(const QString& path) {
    return QFileInfo(path).fileName();
}

std::pair<QString, QString> suffixAndFilterOf(InputKind kind) {
    switch (kind) {
    case InputKind::Source: return {".hlsli", QObject::tr("HLSL (*.hlsl *.hlsli *.fx *.fxh *.h)")};
    case InputKind::Cpp: return {".cpp", QObject::tr("C and C++ (*.cpp *.cc *.cxx *.c *.h *.hpp *.inl)")};
    default: return {".rootsig", QObject::tr("Root signatures (*.rootsig)")};
    }
}

/// A field of a form hands over what was typed in it only when it loses the focus.
void finishTyping() {
    if (const QPointer<QWidget> focus = QApplication::focusWidget()) {
        focus->clearFocus();
        if (focus)
            focus->setFocus();
    }
}

} // namespace

FileCommands::FileCommands(Workspace& workspace, EditorTabs& tabs)
    : workspace_(workspace), tabs_(tabs), exportMenu_(new QMenu(tr("&Export"), &tabs)) {
    for (const ExportForm& form : exportForms()) {
        // The picture panels add their own exports, with PNG as well.
        if (form.name == "svg")
            continue;
        QAction* action = exportMenu_->addAction(qt(form.title) + "…", this, [this, &form] { exportAs(form); });
        if (&form == exportForms().data())
            action->setShortcut(Qt::CTRL | Qt::Key_E);
    }
    connect(&tabs, &QTabWidget::tabCloseRequested, this, &FileCommands::closeTab);
}

void FileCommands::fillMenu(QMenu& menu) {
    menu.addAction(tr("&New"), QKeySequence::New, this,
                   [this] { workspace_.add(std::make_unique<Document>(tr("untitled"), "")); });
    QMenu* templates = menu.addMenu(tr("New from &Template"));
    for (const Example& example : examples())
        templates->addAction(example.title, this, [this, example] { workspace_.add(example.document()); })
            ->setStatusTip(example.description);
    menu.addAction(tr("&Open…"), QKeySequence::Open, this, &FileCommands::chooseFiles);
    menu.addAction(tr("Open &Folder…"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, this, &FileCommands::chooseFolder);
    menu.addAction(tr("Open from Clip&board"), Qt::CTRL | Qt::SHIFT | Qt::Key_V, this,
                   [this] {
                       if (const Result<Document*> opened = openPasted(workspace_, QApplication::clipboard()->text());
                           !opened)
                           complain(&tabs_, tr("The clipboard cannot be opened."), qt(opened.error()));
                   })
        ->setStatusTip(tr("Open hex, a memory dump, a list of bytes or Base64 as the blob that it spells"));
    catchPastedBlobs(workspace_, *tabs_.window());
    QMenu* recent = menu.addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { fillRecent(*recent); });
    menu.addSeparator();
    const QList<QAction*> needDocument{
        menu.addAction(tr("&Save"), QKeySequence::Save, this, [this] { save(*workspace_.active()); }),
        menu.addAction(tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this,
                       [this] { saveAs(*workspace_.active()); }),
        menu.addAction(tr("Save A&ll"), this,
                       [this] {
                           finishTyping();
                           for (Document* document : QList(workspace_.documents()))
                               if (document->isModified() && !save(*document))
                                   break;
                       }),
        menu.addMenu(exportMenu_)};
    menu.addSeparator();
    menu.addAction(tr("&Close"), Qt::CTRL | Qt::Key_W, this, [this] { closeTab(tabs_.currentIndex()); });
    menu.addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, [this] { tabs_.window()->close(); });

    const auto enable = [needDocument](const Document* document) {
        for (QAction* action : needDocument)
            action->setEnabled(document != nullptr);
    };
    enable(nullptr);
    connect(&workspace_, &Workspace::activated, this, enable);
}

QStringList FileCommands::recentFiles() {
    return QSettings().value(recentKey).toStringList();
}

void FileCommands::fillRecent(QMenu& menu) {
    menu.clear();
    for (const QString& path : recentFiles())
        menu.addAction(withoutMnemonics(QDir::toNativeSeparators(path)), this, [this, path] { open(path); });
    if (menu.isEmpty())
        menu.addAction(tr("Nothing yet"))->setEnabled(false);
}

void FileCommands::open(const QString& path) {
    const bool wasOpen = workspace_.find(path) != nullptr;
    if (QFileInfo(path).isDir() || mayBePack(path.toStdString())) {
        emit folderOpened(path);
    } else if (const Result<Document*> opened = workspace_.open(path); !opened) {
        complain(&tabs_, tr("%1 cannot be opened.").arg(nameOf(path)), qt(opened.error()));
        return;
    } else if (!wasOpen && (*opened)->isSource()) {
        // The signature may be hundreds of lines down.
        (*opened)->chooseSignature((*opened)->signatureIndex());
    }
    noteRecent(QFileInfo(path).absoluteFilePath());
}

void FileCommands::openArguments(const QStringList& arguments) {
    for (const QString& argument : arguments) {
        const auto [path, line, column] = locationNamedBy(argument);
        open(path);
        // The text of a blob or a module has other lines than its file, and is not found by that path.
        if (EditorPage* page = line > 0 ? tabs_.pageOf(workspace_.find(path)) : nullptr) {
            page->editor().goTo(line, column);
            page->setFocus();
        }
    }
}

void FileCommands::chooseFiles() {
    const QString filter =
        tr("Signatures and shaders (*.rootsig *.hlsl *.hlsli *.fx *.fxh *.cpp *.cc *.cxx *.c *.h *.hpp "
           "*.inc *.inl *.bin *.rts0 *.cso *.dxil *.dxbc *.ll *.json);;All files (*)");
    for (const QString& path : QFileDialog::getOpenFileNames(&tabs_, tr("Open"), suggestedPath({}), filter))
        open(path);
}

void FileCommands::chooseFolder() {
    if (const QString folder = QFileDialog::getExistingDirectory(&tabs_, tr("Open Folder"), suggestedPath({}));
        !folder.isEmpty())
        open(folder);
}

QString FileCommands::suggestedPath(const QString& name) const {
    const Document* document = workspace_.active();
    QString near = !document ? QString() : document->origin() ? document->origin()->path : document->path();
    if (near.isEmpty())
        near = recentFiles().value(0);
    return QDir(folderToSaveIn(near)).filePath(name);
}

QString FileCommands::chooseTarget(const QString& title, const QString& name, const QString& filter) {
    QFileDialog dialog(&tabs_, title, suggestedPath(name), filter + tr(";;All files (*)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(QFileInfo(name).suffix());
    return dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString();
}

bool FileCommands::saveTo(Document& document, const QString& path) {
    const Document* open = workspace_.find(path);
    const Result<void> saved = open && open != &document ? failure("that file is open in another tab; close it first")
                                                         : saveDocument(document, path);
    if (!saved) {
        complain(&tabs_, tr("%1 was not saved.").arg(nameOf(path)),
                 qt(saved.error()) + tr("\n\nYour text is still here, and the file on disk is as it was."));
        return false;
    }
    noteRecent(path);
    return true;
}

bool FileCommands::save(Document& document) {
    finishTyping();
    if (document.path().isEmpty())
        return saveAs(document);
    if (changedOnDisk(document).value_or(std::nullopt)) {
        const std::optional<int> answer = ask(&tabs_, tr("%1 was changed by another program.").arg(document.title()),
                                              tr("Saving here would replace those changes."),
                                              {{tr("Save &As…")}, {tr("&Overwrite"), QMessageBox::DestructiveRole}});
        if (answer != 1)
            return answer == 0 && saveAs(document);
    }
    return saveTo(document, document.path());
}

bool FileCommands::saveAs(Document& document) {
    finishTyping();
    const auto [suffix, filter] = suffixAndFilterOf(document.kind());
    const QString path =
        chooseTarget(tr("Save As"), document.title() + (document.title().contains('.') ? "" : suffix), filter);
    return !path.isEmpty() && saveTo(document, path);
}

void FileCommands::exportAs(const ExportForm& form) {
    finishTyping();
    if (!workspace_.active())
        return;
    refreshForOutput(workspace_);
    if (const Result<std::string> bytes = exportDocument(workspace_, form); !bytes)
        return complain(&tabs_, tr("The signature cannot be exported yet."), qt(bytes.error()));
    const std::string name = workspace_.signature()->name();
    const QString path = chooseTarget(
        tr("Export"),
        proposeOutput(workspace_,
                      suggestedPath(qt(formatted("{}.{}", exportNameOf(*workspace_.signature()), form.extension)))),
        qt(formatted("{} (*.{})", form.title, form.extension)));
    if (path.isEmpty())
        return;
    // The files may have changed while the dialog was open.
    refreshForOutput(workspace_);
    const Result<std::string> bytes = workspace_.signature() && workspace_.signature()->name() == name
                                          ? exportDocument(workspace_, form)
                                          : failure(formatted("the file no longer holds {}", name));
    const Result<void> written =
        bytes.and_then([&](const std::string& content) { return writeOutput(workspace_, path, content); });
    if (written)
        emit workspace_.announced(tr("Exported %1 to %2").arg(qt(counted(bytes->size(), "byte")), nameOf(path)));
    else
        complain(&tabs_, tr("%1 was not written.").arg(nameOf(path)), qt(written.error()));
}

bool FileCommands::mayClose(Document& document) {
    finishTyping();
    if (!document.isModified())
        return true;
    workspace_.activate(&document);
    const std::optional<int> answer = ask(&tabs_, tr("Save the changes to %1?").arg(document.title()),
                                          tr("They are lost if you close without saving."),
                                          {{tr("&Save")}, {tr("&Discard"), QMessageBox::DestructiveRole}});
    return answer == 1 || (answer == 0 && save(document));
}

void FileCommands::closeTab(int index) {
    auto* page = qobject_cast<EditorPage*>(tabs_.widget(index));
    if (!page)
        delete tabs_.widget(index);
    else if (mayClose(page->document()))
        workspace_.remove(&page->document());
}

bool FileCommands::closeAll() {
    const QList<Document*> documents = workspace_.documents();
    if (!std::ranges::all_of(documents, [this](Document* document) { return mayClose(*document); }))
        return false;
    emit aboutToCloseAll();
    for (Document* document : documents)
        workspace_.remove(document);
    return true;
}

} // namespace rootsig::ui
