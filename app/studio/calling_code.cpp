#include "app/studio/features.h"

#include "app/studio/main_window.h"
#include "core/base/format.h"
#include "core/base/paths.h"
#include "widgets/common/qt_text.h"

#include <QFileDialog>
#include <QMenu>
#include <QSettings>
#include <QUrl>

namespace rootsig::ui {
namespace {

/// It holds a list for each signature: its name, which may be empty, and then the files.
QString settingsKeyOf(const Document& document) {
    return "callingCode/" + QUrl::toPercentEncoding(qt(canonicalPath(document.path().toStdString())));
}

/// Those attached to the document's own signatures. The others tell whose calling code the document is.
std::vector<Pairing> ownCallersOf(const Document& document) {
    std::vector<Pairing> callers = document.options().callers;
    std::erase_if(callers, [](const Pairing& pairing) { return !pairing.signature.empty(); });
    return callers;
}

void giveCallers(Document& document, std::vector<Pairing> callers) {
    Options options = document.options();
    options.callers = std::move(callers);
    document.setOptions(std::move(options));
}

/// So that a wrong call shows in its own tab too.
void tellWhatItCalls(const Workspace& workspace, Document& document) {
    std::vector<Pairing> callers = ownCallersOf(document);
    const size_t own = callers.size();
    const std::string path = document.path().toStdString();
    for (const Document* other : workspace.documents())
        for (const Pairing& pairing : ownCallersOf(*other))
            if (other != &document && !other->path().isEmpty() &&
                std::ranges::any_of(pairing.files, [&](const std::string& file) { return isSameFile(file, path); }))
                callers.push_back({other->path().toStdString(), pairing.name, {path}});
    if (callers.size() != own || document.options().callers.size() != own)
        giveCallers(document, std::move(callers));
}

void recall(Document& document) {
    std::vector<Pairing> callers;
    for (const QVariant& entry : QSettings().value(settingsKeyOf(document)).toList()) {
        const QStringList fields = entry.toStringList();
        Pairing& pairing = callers.emplace_back(Pairing{{}, fields.value(0).toStdString(), {}});
        for (const QString& file : fields.mid(1))
            pairing.files.push_back(file.toStdString());
    }
    if (!callers.empty())
        giveCallers(document, std::move(callers));
}

void setCallers(Workspace& workspace, std::vector<Pairing> callers) {
    Document& document = *workspace.active();
    QVariantList entries;
    for (const Pairing& pairing : callers)
        entries << QVariant(QStringList(qt(pairing.name)) + qt(pairing.files));
    if (entries.isEmpty())
        QSettings().remove(settingsKeyOf(document));
    else if (!document.path().isEmpty())
        QSettings().setValue(settingsKeyOf(document), entries);
    giveCallers(document, std::move(callers));
    workspace.refreshIncludes();
}

void attach(MainWindow& window) {
    const QStringList files =
        QFileDialog::getOpenFileNames(&window, QObject::tr("Attach Calling Code"), window.files().suggestedPath({}),
                                      QObject::tr("C and C++ (*.cpp *.cc *.cxx *.c *.h *.hpp *.inl);;All files (*)"));
    Workspace& workspace = window.workspace();
    if (files.isEmpty() || !workspace.signature())
        return;
    const FoundSignature& found = *workspace.signature();
    std::vector<Pairing> callers = ownCallersOf(*workspace.active());
    Pairing& added =
        callers.emplace_back(Pairing{{}, found.isDeclaredAs(DeclarationKind::File) ? "" : found.name(), {}});
    for (const QString& file : files)
        added.files.push_back(file.toStdString());
    setCallers(workspace, std::move(callers));
    if (const FoundSignature* now = workspace.signature())
        emit workspace.announced(
            QObject::tr("Found %1 for its parameters").arg(qt(counted(now->calls.size(), "call"))));
}

} // namespace

void addCallingCode(MainWindow& window) {
    Workspace& workspace = window.workspace();
    QMenu& menu = window.menu(MainWindow::Menu::Tools);
    menu.addSeparator();
    QAction* attaching = menu.addAction(QObject::tr("Attach Ca&lling Code…"), &window, [&window] { attach(window); });
    attaching->setStatusTip(QObject::tr("Check the binding calls of C++ files against this signature"));
    QAction* detaching =
        menu.addAction(QObject::tr("Detach Calling Code"), &window, [&workspace] { setCallers(workspace, {}); });
    const auto enable = [=, &workspace] {
        attaching->setEnabled(workspace.signature() != nullptr);
        detaching->setEnabled(workspace.active() && !ownCallersOf(*workspace.active()).empty());
    };
    enable();
    QObject::connect(&workspace, &Workspace::changed, &window, enable);
    QObject::connect(&workspace, &Workspace::activated, &window, [&workspace](Document* document) {
        if (document)
            tellWhatItCalls(workspace, *document);
    });
    QObject::connect(&workspace, &Workspace::added, &window, [](Document* document) {
        if (!document->path().isEmpty())
            recall(*document);
    });
}

} // namespace rootsig::ui
