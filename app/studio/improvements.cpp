#include "app/studio/features.h"

#include "app/studio/main_window.h"
#include "core/edit/new_signature.h"
#include "core/fix/refactor.h"
#include "core/fix/update_signature.h"
#include "core/ide/actions.h"
#include "core/model/layout.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/qt_text.h"
#include "widgets/compare/diff_page.h"

#include <QFileDialog>
#include <QInputDialog>
#include <QMenu>

namespace rootsig::ui {
namespace {

/// Carries out a gesture that was worked out for a snapshot, unless the text has moved on since.
void performOn(Workspace& workspace, const SnapshotPtr& snapshot, const Gesture& gesture) {
    workspace.perform([&](const FoundSignature&) -> Result<Gesture> {
        if (workspace.active()->snapshot()->analysis.input.file->content() != snapshot->analysis.input.file->content())
            return failure("the text has changed meanwhile; try again");
        return gesture;
    });
}

/// Returns whether there are any.
bool addFixes(Workspace& workspace, QMenu& menu, const Diagnostic& problem) {
    Document* document = workspace.active();
    if (!document || !document->isCurrent())
        return false;
    const Actions fixes = fixesFor(document->snapshot()->analysis, problem);
    if (!fixes.empty() && document->signatureIndex() != problem.signature)
        document->chooseSignature(*problem.signature);
    for (const Action& fix : fixes)
        menu.addAction(
            withoutMnemonics(capitalized(qt(fix.title))), &workspace,
            [&workspace, snapshot = document->snapshot(), owner = *problem.signature, gesture = fix.gesture] {
                // A later problem in the menu may have turned to another signature.
                if (workspace.active()->signatureIndex() != owner)
                    workspace.active()->chooseSignature(owner);
                performOn(workspace, snapshot, gesture);
            });
    return !fixes.empty();
}

/// Asks first if it has consequences.
void offer(MainWindow& window, const Result<Action>& planned) {
    Workspace& workspace = window.workspace();
    if (!planned) {
        emit workspace.refused(capitalized(qt(planned.error())) + '.');
        return;
    }
    const SnapshotPtr snapshot = workspace.active()->snapshot();
    constexpr qsizetype mostShown = 12;
    QStringList effects = qt(planned->consequences).replaceInStrings("->", "→");
    // The last may be the caveat.
    if (const qsizetype hidden = effects.size() - mostShown - 2; hidden > 0)
        effects = effects.first(mostShown + 1) << QObject::tr("And %1 more.").arg(hidden) << effects.last();
    if (effects.isEmpty() || ask(&window, qt(planned->title), effects.join("\n\n"), {{QObject::tr("&Apply")}}))
        performOn(workspace, snapshot, planned->gesture);
}

void offerRefactoring(MainWindow& window, RefactoringKind kind) {
    Workspace& workspace = window.workspace();
    RefactoringRequest request{kind, workspace.selection()};
    if (kind == RefactoringKind::CbvToConstants) {
        bool given = false;
        request.constantCount = static_cast<uint32_t>(QInputDialog::getInt(
            &window, qt(titleOf(kind)), QObject::tr("How many 32-bit values does the buffer hold?"), 4, 1,
            maxShaderRecordBytes / 4, 1, &given));
        if (!given)
            return;
    }
    if (workspace.signature() && workspace.selection() == request.path)
        offer(window, refactor(*workspace.signature(), request));
}

QAction* addGenerating(MainWindow& window, QMenu& menu, const QString& text) {
    return menu.addAction(text, &window, [&window] { window.workspace().writeSignature(generateInSource); });
}

QAction* addUpdating(MainWindow& window, QMenu& menu, const QString& text) {
    return menu.addAction(text, &window, [&window] {
        Document& document = *window.workspace().active();
        document.flush();
        if (document.signature())
            offer(window, updateSignature(document.snapshot()->analysis, *document.signature()));
    });
}

bool lacksSignature(const Workspace& workspace) {
    return workspace.active() && !shadersWithoutSignature(workspace.active()->snapshot()->analysis).empty();
}

/// The fixes of the problems in their order, what the shaders need as a whole, then the selection's refactorings.
void addQuickActions(MainWindow& window, QMenu& menu, const std::vector<const Diagnostic*>& problems) {
    for (const Diagnostic* problem : problems)
        addFixes(window.workspace(), menu, *problem);
    if (lacksSignature(window.workspace()))
        addGenerating(window, menu, QObject::tr("Generate a signature for this shader"));
    if (const FoundSignature* found = window.workspace().signature(); found && isOutOfDate(*found))
        addUpdating(window, menu, QObject::tr("Update the signature for its shaders"));
    menu.addSeparator();
    if (const FoundSignature* found = window.workspace().signature())
        for (const RefactoringKind kind : refactoringsFor(*found, window.workspace().selection()))
            menu.addAction(qt(titleOf(kind)), &window, [&window, kind] { offerRefactoring(window, kind); });
    menu.addSeparator();
}

void showQuickActions(MainWindow& window) {
    EditorPage* page = window.tabs().currentPage();
    if (!page)
        return;
    page->document().flush();
    const SnapshotPtr snapshot = page->document().snapshot();
    auto* menu = new QMenu(&window);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const std::optional<Diagnostic> chosen = window.chosenProblem();
    std::vector<const Diagnostic*> problems;
    if (chosen)
        emit window.problemMenuOpening(*menu, *chosen);
    else
        problems = problemsToFix(page->document().signature(), page->document().selection(),
                                 page->editor().hasFocus() ? page->editor().problemsAtCursor() : problems);
    addQuickActions(window, *menu, problems);
    menu->popup(page->editor().viewport()->mapToGlobal(page->editor().cursorRect().bottomLeft()));
    QAction* first = menu->actions().value(menu->actions().front()->isSeparator() ? 1 : 0);
    if (first && first->isEnabled())
        menu->setActiveAction(first);
}

void compareWith(MainWindow& window, const QString& path) {
    Document* document = window.workspace().active();
    if (!document || path.isEmpty())
        return;
    Options options;
    options.environment = document->options().environment;
    Result<Analysis> old = analyseFile(path.toStdString(), options);
    if (old && old->signatures.empty())
        old = failure(old->diagnostics.hasErrors() ? old->diagnostics.all().front().message
                                                   : "it holds no root signature");
    if (!old)
        return complain(&window, QObject::tr("%1 cannot be compared.").arg(QFileInfo(path).fileName()),
                        qt(old.error()));
    auto* page = new DiffPage(window.workspace(), *document, std::move(*old));
    window.tabs().setCurrentIndex(
        window.tabs().addTab(page, QObject::tr("Changes to %1").arg(withoutMnemonics(document->title()))));
    page->setFocus();
}

} // namespace

void addImprovements(MainWindow& window) {
    addEditNotices(window);
    Workspace& workspace = window.workspace();
    QMenu& tools = window.menu(MainWindow::Menu::Tools);
    QAction* quick =
        tools.addAction(QObject::tr("&Fix or Refactor…"), &window, [&window] { showQuickActions(window); });
    quick->setShortcuts({Qt::CTRL | Qt::Key_Period, Qt::ALT | Qt::Key_Return});
    QAction* generate = addGenerating(window, tools, QObject::tr("Ge&nerate Signature for This Shader"));
    QAction* update = addUpdating(window, tools, QObject::tr("&Update Signature for Its Shaders…"));
    QAction* compare = tools.addAction(QObject::tr("&Compare with File…"), &window, [&window] {
        compareWith(window, QFileDialog::getOpenFileName(&window, QObject::tr("Choose the Old Signature"),
                                                         window.files().suggestedPath({})));
    });
    QAction* compareSaved = tools.addAction(QObject::tr("Compare with &Saved"), &window, [&window] {
        const Document& document = *window.workspace().active();
        compareWith(window, document.origin() ? document.origin()->path : document.path());
    });
    tools.addSeparator();
    const auto enable = [=, &workspace] {
        for (QAction* action : {update, compare})
            action->setEnabled(workspace.signature() != nullptr);
        generate->setEnabled(lacksSignature(workspace));
        quick->setEnabled(workspace.signature() || generate->isEnabled());
        compareSaved->setEnabled(workspace.signature() &&
                                 (workspace.active()->origin() || !workspace.active()->path().isEmpty()));
    };
    enable();
    QObject::connect(&workspace, &Workspace::changed, &window, enable);
    QObject::connect(&window, &MainWindow::elementMenuOpening, &window, [&window](QMenu& menu) {
        if (Document* document = window.workspace().active())
            document->flush();
        addQuickActions(window, menu, problemsToFix(window.workspace().signature(), window.workspace().selection()));
    });
    QObject::connect(&window, &MainWindow::problemMenuOpening, &window,
                     [&workspace](QMenu& menu, const Diagnostic& problem) {
                         if (!addFixes(workspace, menu, problem) && menu.isEmpty())
                             menu.addAction(QObject::tr("No automatic fix"))->setEnabled(false);
                         menu.addSeparator();
                     });
}

} // namespace rootsig::ui
