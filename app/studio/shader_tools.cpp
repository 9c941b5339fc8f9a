#include "app/studio/features.h"

#include "app/studio/main_window.h"
#include "core/analysis/entry_points.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/task.h"
#include "widgets/document/outputs.h"
#include "widgets/document/shader_files.h"
#include "widgets/editor/shader_offer.h"
#include "widgets/shaders/blob_inspector.h"
#include "widgets/shaders/reasons_list.h"
#include "widgets/shaders/shader_patcher.h"
#include "widgets/shaders/shaders_panel.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>

namespace rootsig::ui {
namespace {

class ShaderTools : public QObject {
    Q_DECLARE_TR_FUNCTIONS(ShaderTools)

public:
    explicit ShaderTools(MainWindow& window)
        : QObject(&window), window_(window), workspace_(window.workspace()),
          panel_(window.docks().add(new ShadersPanel(workspace_), "shaders", tr("Shaders"), Corner::Bottom)),
          patcher_(workspace_, &window, [&window](const QString& title, const QString& proposal) {
              return window.files().chooseTarget(title, proposal, tr("Compiled shaders (*.cso *.dxil *.dxbc *.bin)"));
          }) {
        addActions();
        connect(&window.tabs(), &EditorTabs::pageAdded, this, &ShaderTools::addInspector);
        connect(&window.tabs(), &EditorTabs::pageAdded, this, [this](EditorPage* page) {
            page->addNotice(new ShaderOffer(page->document(), [this](const QStringList& paths) { attach(paths); }));
        });
        connect(panel_, &ShadersPanel::openRequested, &window.files(), &FileCommands::open);
        connect(panel_, &ShadersPanel::menuRequested, &window, &MainWindow::showProblemMenu);
    }

private:
    template <typename Slot>
    QAction* addAction(const QString& text, const QString& tip, Slot slot, const QKeySequence& keys = {}) {
        QAction* action = window_.menu(MainWindow::Menu::Tools).addAction(text, keys, this, slot);
        action->setStatusTip(tip);
        return action;
    }

    void addActions() {
        QMenu& menu = window_.menu(MainWindow::Menu::Tools);
        QAction* files = addAction(
            tr("&Attach Shaders…"), tr("Check the signature against shaders, compiled or as source"),
            [this] { attach(chooseShaders(tr("Attach Shaders"))); }, Qt::CTRL | Qt::SHIFT | Qt::Key_A);
        QAction* folder =
            addAction(tr("Attach a F&older of Shaders…"), tr("Check the signature against every shader below a folder"),
                      [this] { attach(chooseFolder(tr("Attach a Folder"))); });
        QAction* entryPoint = addAction(tr("Attach an Entr&y Point…"),
                                        tr("Check the signature against one shader of a file that has several"),
                                        [this] { attach(chooseEntryPoint()); });
        QAction* fromAttached =
            addAction(tr("&Generate from Attached Shaders"), tr("Make a new signature that fits the attached shaders"),
                      &ShaderTools::generateFromAttached);
        addAction(tr("Generate from S&hader Files…"), tr("Make a new signature that fits the shaders you choose"),
                  &ShaderTools::generateFromFiles);
        menu.addSeparator();
        QAction* embedding = addAction(tr("&Embed Signature in a Shader…"),
                                       tr("Write a copy of a shader with this signature in it"), &ShaderTools::embed);
        addAction(tr("S&trip Signature from a Shader…"), tr("Write a copy of a shader without its signature"), [this] {
            if (const QString path = chooseShader(tr("Strip Signature From")); !path.isEmpty())
                patcher_.strip(path);
        });
        menu.addSeparator();
        addAction(tr("Go to &Blob Details"), tr("Move the keyboard focus to the view beside the text"),
                  &ShaderTools::focusSection, Qt::CTRL | Qt::Key_B);

        const auto enable = [=, this] {
            for (QAction* action : {files, folder, entryPoint, embedding})
                action->setEnabled(workspace_.signature() != nullptr);
            fromAttached->setEnabled(workspace_.active() && workspace_.active()->fit());
        };
        enable();
        connect(&workspace_, &Workspace::changed, this, enable);
        panel_->addButton(tr("Generate"), fromAttached);
        panel_->addButton(tr("Attach…"), files);
        panel_->addButton(tr("Folder…"), folder);
    }

    /// The shader attached last, or else the active document's folder.
    QString nearShaders() const {
        const Document* document = workspace_.active();
        return document && !document->attachments().empty()
                   ? qt(splitShaderName(document->attachments().back().path.toStdString()).path)
                   : window_.files().suggestedPath({});
    }

    QStringList chooseShaders(const QString& title) {
        return QFileDialog::getOpenFileNames(
            &window_, title, nearShaders(),
            tr("Shaders (*.hlsl *.fx *.usf *.cso *.dxil *.dxbc *.bin *.h *.inc);;All files (*)"));
    }

    QString chooseShader(const QString& title) {
        return QFileDialog::getOpenFileName(
            &window_, title, nearShaders(),
            tr("Compiled shaders (*.cso *.dxil *.dxbc *.bin *.h *.inc);;All files (*)"));
    }

    QStringList chooseFolder(const QString& title) {
        const QString folder = QFileDialog::getExistingDirectory(&window_, title, window_.files().suggestedPath({}));
        return folder.isEmpty() ? QStringList() : QStringList(folder);
    }

    /// As "file.hlsl(entry)". Any function can be named, as for the compiler.
    QStringList chooseEntryPoint() {
        const QString title = tr("Attach an Entry Point");
        const QString path = QFileDialog::getOpenFileName(
            &window_, title, nearShaders(), tr("Shader source (*.hlsl *.hlsli *.fx *.usf);;All files (*)"));
        if (path.isEmpty())
            return {};
        QStringList names;
        const ShaderFilesPtr files = readShaderFiles(path, {}, sourceContextOf(workspace_));
        for (const ShaderPtr& shader : files->shaders)
            if (const std::string name = splitShaderName(shader->path).part; !name.empty())
                names << qt(name);
        bool isChosen = false;
        const QString name =
            QInputDialog::getItem(&window_, title, tr("Choose the entry point, or type a function's name:"), names, 0,
                                  true, &isChosen)
                .trimmed();
        return isChosen && !name.isEmpty() ? QStringList(path + '(' + name + ')') : QStringList();
    }

    void attach(const QStringList& paths) {
        if (paths.isEmpty())
            return;
        window_.docks().raise(panel_);
        // The matrix needs more height than a list of problems.
        auto* dock = qobject_cast<QDockWidget*>(panel_->parentWidget());
        if (const int roomy = window_.height() * 2 / 5; !dock->isFloating() && dock->height() < roomy)
            window_.resizeDocks({dock}, {roomy}, Qt::Vertical);
        panel_->loader().attach(paths);
    }

    void embed() {
        const auto current = [this] {
            refreshForOutput(workspace_);
            return patcher_.signatureToEmbed();
        };
        // Before the dialog so as to refuse early, and after it since the files may have changed meanwhile.
        const QString path = current() ? chooseShader(tr("Embed Signature In")) : QString();
        if (const std::optional<Signature> signature = path.isEmpty() ? std::nullopt : current())
            patcher_.embed(*signature, path);
    }

    void generateFromAttached() {
        const Document& document = *workspace_.active();
        Attachments own = document.attachments();
        std::erase_if(own, [&](const Attachment& attachment) {
            return !document.snapshot()->analysis.isHeldAgainst(*document.signature(), attachment.given());
        });
        if (const Analysis& analysis = document.snapshot()->analysis;
            !document.path().isEmpty() && !ownShadersOf(analysis)[document.signatureIndex()].empty())
            own.push_back({.path = document.path(), .files = shaderFilesOf(document.path(), analysis)});
        showGenerated(std::move(own),
                      generateSignature(document.fit()->shaders, document.signature()->model().dialect));
    }

    void generateFromFiles() {
        Attachments chosen;
        for (const QString& path : chooseShaders(tr("Generate from Shaders")))
            chosen.push_back({.path = path, .files = readShaderFiles(path, {}, sourceContextOf(workspace_))});
        if (!chosen.empty())
            generate(chosen);
    }

    void generate(const Attachments& files) {
        std::vector<ShaderPtr> shaders;
        for (const Attachment& file : files)
            std::ranges::move(file.shaders(), std::back_inserter(shaders));
        showGenerated(files, generateSignature(shaders, {}));
    }

    void showGenerated(Attachments attachments, Result<GeneratedSignature> generated) {
        for (Attachment& attachment : attachments) {
            if (attachment.shaders().empty())
                generated = failure(
                    attachment.title().toStdString() + ": " +
                    (attachment.files ? attachment.files->problem : "it has not been read yet; try again in a moment"));
            // The new signature is a global one, whatever the shaders were attached to.
            attachment.subobject.clear();
            attachment.isOrigin = false;
        }
        if (!generated) {
            complain(&window_, tr("No signature can be generated."), qt(generated.error()));
            return;
        }
        auto document =
            std::make_unique<Document>(tr("generated.rootsig"), printText(generated->signature, generated->remarks));
        document->setAttachments(std::move(attachments));
        Document* added = workspace_.add(std::move(document));
        added->flush();
        window_.tabs().pageOf(added)->addSection(new ReasonsList(*added, *generated), 45);
        window_.docks().raise(panel_);
    }

    void addInspector(EditorPage* page) {
        const std::optional<Origin>& origin = page->document().origin();
        if (!origin || origin->analysis->blobs.empty())
            return;
        auto* inspector = new BlobInspector(workspace_, page->document());
        const bool hasSignature = !origin->analysis->signatures.empty();
        page->addSection(inspector, hasSignature ? 76 : 88, Qt::TopEdge);
        setTask(*page, Task::Blob);
        if (!hasSignature)
            page->editor().setPlaceholderText(tr("Type a signature here to check it against this shader."));
        connect(inspector, &BlobInspector::saveRequested, this, [this](const Blob& blob) { patcher_.saveOut(blob); });
        connect(inspector, &BlobInspector::stripRequested, this, [this](const QString& name) { patcher_.strip(name); });
        connect(inspector, &BlobInspector::embedRequested, this, [this](const QString& name) {
            if (const std::optional<Signature> signature = patcher_.signatureToEmbed())
                patcher_.embed(*signature, name);
        });
        connect(inspector, &BlobInspector::generateRequested, this,
                [this](const Attachment& shader) { generate({shader}); });

        const QString path = origin->path;
        const QString name = QFileInfo(path).fileName();
        if (!hasSignature && origin->analysis->problems().hasErrors())
            page->fileNotice().say(Severity::Error,
                                   tr("%1 has errors, and no root signature could be read from it.").arg(name));
        else if (!hasSignature && origin->analysis->shaders().empty())
            page->fileNotice().say(Severity::Note, tr("%1 holds neither a root signature nor a shader.").arg(name));
        else if (!hasSignature)
            page->fileNotice().say(Severity::Note, tr("%1 has no root signature.").arg(name),
                                   {{tr("Generate One"),
                                     [this, path, analysis = origin->analysis] {
                                         generate({{.path = path, .files = shaderFilesOf(path, *analysis)}});
                                     }},
                                    {tr("Close")}});
        connect(&panel_->loader(), &ShaderLoader::rebuilt, page,
                [this, page, path, name, signature = origin->signature](const QString& rebuilt) {
                    if (rebuilt == path && page->document().origin())
                        page->fileNotice().say(
                            Severity::Warning,
                            tr("%1 has changed on disk. This page shows it as it was, checked against the new one.")
                                .arg(name),
                            {{tr("Open It"), [this, path, signature] { openBlob(path, signature); }}, {tr("Close")}});
                });
    }

    void focusSection() {
        const EditorPage* page = window_.tabs().currentPage();
        if (QWidget* section = page ? page->section() : nullptr)
            section->setFocus(Qt::TabFocusReason);
        else
            emit workspace_.announced(tr("Only a compiled shader or a generated signature has details"));
    }

    BlobInspector* openBlob(const QString& path, size_t signature) {
        const Result<Document*> opened = workspace_.open(path, signature);
        if (opened)
            return window_.tabs().pageOf(*opened)->findChild<BlobInspector*>();
        complain(&window_, tr("%1 cannot be opened.").arg(QFileInfo(path).fileName()), qt(opened.error()));
        return nullptr;
    }

    MainWindow& window_;
    Workspace& workspace_;
    ShadersPanel* panel_;
    ShaderPatcher patcher_;
};

} // namespace

void addShaderTools(MainWindow& window) {
    new ShaderTools(window);
}

} // namespace rootsig::ui
