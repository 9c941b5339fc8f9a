#include "app/studio/edit_commands.h"

#include "core/edit/gestures.h"
#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"
#include "widgets/document/pasted_bytes.h"
#include "widgets/editor/text_zoom.h"
#include "widgets/structure/properties_panel.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QToolBar>
#include <QToolButton>

namespace rootsig::ui {
namespace {

/// Hands a clipboard action to the text control that has the focus, if one has.
bool forwardToText(const char* slot) {
    QWidget* focus = QApplication::focusWidget();
    return (qobject_cast<QPlainTextEdit*>(focus) || qobject_cast<QLineEdit*>(focus)) &&
           QMetaObject::invokeMethod(focus, slot);
}

} // namespace

bool EditCommands::performOnSelection(const ElementGesture& make) {
    return workspace_.performOnGroup(
        [&](const FoundSignature& found) { return make(found.model(), workspace_.selected()); });
}

QAction* EditCommands::addElementAction(QMenu& menu, const QString& text, const QKeySequence& keys,
                                        const ElementGesture& make) {
    QAction* action = menu.addAction(text, keys, this, [this, make] { performOnSelection(make); });
    onElements_ << action;
    needSelection_ << action;
    return action;
}

QAction* EditCommands::addTextAction(QMenu& menu, const QString& text, const QKeySequence& keys,
                                     const std::function<void(EditorPage&)>& act) {
    QAction* action = menu.addAction(text, keys, this, [this, act] { act(*tabs_.currentPage()); });
    needDocument_ << action;
    return action;
}

bool EditCommands::copySelection() {
    workspace_.active()->flush();
    if (!workspace_.selection())
        return false;
    const Result<std::string> text = group::copy(*workspace_.signature(), workspace_.selected());
    if (text)
        QApplication::clipboard()->setText(qt(*text));
    else
        emit workspace_.refused(capitalized(qt(text.error())) + '.');
    return text.has_value();
}

void EditCommands::addClipboardActions(QMenu& menu) {
    onElements_ << addTextAction(menu, tr("Cu&t"), QKeySequence::Cut, [this](EditorPage&) {
        if (!forwardToText("cut") && copySelection())
            performOnSelection(group::remove);
    });
    onElements_ << addTextAction(menu, tr("&Copy"), QKeySequence::Copy, [this](EditorPage&) {
        if (!forwardToText("copy"))
            copySelection();
    });
    onElements_ << addTextAction(menu, tr("&Paste"), QKeySequence::Paste, [this](EditorPage&) {
        if (!pasteAsBlob(workspace_) && !forwardToText("paste"))
            workspace_.perform([&](const FoundSignature& found) {
                return gesture::paste(found.model(), workspace_.selection(),
                                      QApplication::clipboard()->text().toStdString());
            });
    });
}

void EditCommands::fillEditMenu(QMenu& menu) {
    undo_ = addTextAction(menu, tr("&Undo"), QKeySequence::Undo, [](EditorPage& page) { page.editor().undo(); });
    redo_ = addTextAction(menu, tr("&Redo"), {}, [](EditorPage& page) { page.editor().redo(); });
    redo_->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    menu.addSeparator();
    addClipboardActions(menu);
    menu.addSeparator();
    addElementAction(menu, tr("&Duplicate Element"), Qt::CTRL | Qt::Key_D, group::duplicate);
    addElementAction(menu, tr("De&lete Element"), Qt::Key_Delete, group::remove);
    for (const bool down : {false, true})
        addElementAction(
            menu, down ? tr("Move Do&wn") : tr("&Move Up"), Qt::ALT | (down ? Qt::Key_Down : Qt::Key_Up),
            [down](const Signature& signature, const Group& paths) { return group::shift(signature, paths, down); });
    onElements_ << addTextAction(menu, tr("&Go to Its Text"), Qt::Key_F12,
                                 [this](EditorPage&) { revealSelection(workspace_); });
    menu.addSeparator();
    addTextAction(menu, tr("&Find…"), QKeySequence::Find, [](EditorPage& page) { page.findBar().open(false); });
    addTextAction(menu, tr("Repl&ace…"), Qt::CTRL | Qt::Key_H, [](EditorPage& page) { page.findBar().open(true); });
    addTextAction(menu, tr("Find &Next"), Qt::Key_F3, [](EditorPage& page) { page.findBar().findNext(false); });
    addTextAction(menu, tr("Find Pre&vious"), Qt::SHIFT | Qt::Key_F3,
                  [](EditorPage& page) { page.findBar().findNext(true); });
    addTextAction(menu, tr("Go to L&ine…"), Qt::CTRL | Qt::Key_G, [](EditorPage& page) { page.lineBar().open(); });
    menu.addSeparator();
    addTextAction(menu, tr("C&omplete"), Qt::CTRL | Qt::Key_Space, [](EditorPage& page) {
        page.setFocus();
        page.editor().complete();
    });
    addTextAction(menu, tr("Toggle Comm&ent"), Qt::CTRL | Qt::Key_Slash, [](EditorPage& page) {
        page.setFocus();
        page.editor().toggleComment();
    });
    format_ = addTextAction(menu, tr("Format &Signature"), Qt::CTRL | Qt::SHIFT | Qt::Key_F, [this](EditorPage&) {
        workspace_.perform([&](const FoundSignature&) { return Gesture{{step::Tidy{}}, workspace_.selection()}; });
    });
    connect(&workspace_, &Workspace::changed, this, &EditCommands::updateEnabled);
    connect(&workspace_, &Workspace::selectionChanged, this, &EditCommands::updateEnabled);
    connect(&workspace_, &Workspace::added, this, [this](const Document* document) {
        connect(&document->buffer(), &QTextDocument::undoAvailable, this, &EditCommands::updateEnabled);
        connect(&document->buffer(), &QTextDocument::redoAvailable, this, &EditCommands::updateEnabled);
    });
    updateEnabled();
}

void EditCommands::fillInsertMenu(QMenu& menu) {
    insertMenu_ = &menu;
    int number = 0;
    for (const std::span<const ElementSpec> specs : {rootLevelSpecs(), rangeSpecs()}) {
        for (const ElementSpec& spec : specs) {
            QAction* action = menu.addAction(iconOf(spec.kind), qt(spec.label), this,
                                             [this, kind = spec.kind] { workspace_.addElement(kind); });
            if (spec.kind != ElementKind::RootFlags)
                action->setShortcut(QKeyCombination(Qt::ALT, static_cast<Qt::Key>(Qt::Key_0 + ++number % 10)));
            action->setToolTip(tooltip(spec.label, spec.help));
            needDocument_ << (inserts_[spec.kind] = action);
        }
        menu.addSeparator();
    }
    menu.setToolTipsVisible(true);
    updateEnabled();
}

void EditCommands::fillZoomMenu(QMenu& menu) {
    const auto zoom = [this](int steps) {
        return [this, steps] {
            if (steps == 0)
                setTextZoom(usualTextZoom);
            else
                stepTextZoom(steps);
            emit workspace_.announced(tr("Text size %1%").arg(textZoom()));
        };
    };
    menu.addAction(tr("&Larger"), this, zoom(1))->setShortcuts({Qt::CTRL | Qt::Key_Plus, Qt::CTRL | Qt::Key_Equal});
    menu.addAction(tr("&Smaller"), Qt::CTRL | Qt::Key_Minus, this, zoom(-1));
    menu.addAction(tr("&Normal"), this, zoom(0));
}

void EditCommands::fillToolBar(QToolBar& bar) {
    using enum ElementKind;
    const std::pair<QString, std::vector<ElementKind>> buttons[]{
        {tr("Flags"), {RootFlags}},
        {tr("Constants"), {Constants}},
        {tr("Descriptor"), {RootCbv, RootSrv, RootUav}},
        {tr("Table"), {Table}},
        {tr("Range"), {SrvRange, CbvRange, UavRange, SamplerRange}},
        {tr("Sampler"), {StaticSampler}}};
    for (const auto& [label, kinds] : buttons) {
        QAction* first = inserts_[kinds.front()];
        first->setIconText("+ " + label);
        auto* button = new QToolButton;
        button->setObjectName("add " + label);
        button->setToolButtonStyle(bar.toolButtonStyle());
        connect(&bar, &QToolBar::toolButtonStyleChanged, button, &QToolButton::setToolButtonStyle);
        button->setDefaultAction(first);
        if (kinds.size() > 1) {
            auto* choices = new QMenu(button);
            for (const ElementKind kind : kinds)
                choices->addAction(inserts_[kind]);
            button->setMenu(choices);
            button->setPopupMode(QToolButton::InstantPopup);
        }
        bar.addWidget(button);
    }
}

void EditCommands::fillElementMenu(QMenu& menu) {
    menu.addMenu(insertMenu_);
    menu.addSeparator();
    menu.addActions(onElements_);
}

void EditCommands::updateEnabled() {
    const Document* document = workspace_.active();
    for (QAction* action : std::as_const(needDocument_))
        if (action != undo_ && action != redo_ && action != format_)
            action->setEnabled(document != nullptr);
    for (QAction* action : std::as_const(needSelection_))
        action->setEnabled(workspace_.selection().has_value());
    format_->setEnabled(document && !(document->signature() && document->signature()->frontEnd->isInStoredForm()));
    undo_->setEnabled(document && document->buffer().isUndoAvailable());
    redo_->setEnabled(document && document->buffer().isRedoAvailable());
}

} // namespace rootsig::ui
