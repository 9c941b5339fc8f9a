#include "app/studio/features.h"

#include "app/studio/main_window.h"
#include "widgets/project/project_panel.h"

namespace rootsig::ui {
namespace {

/// Below the text, which then stays where it is when the notice comes and goes.
NoticeBar* addNotice(EditorPage& page) {
    auto* notice = new NoticeBar;
    page.layout()->addWidget(notice);
    return notice;
}

void tellOfConsequences(Workspace& workspace, EditorPage& page) {
    NoticeBar* notice = addNotice(page);
    QObject::connect(&page.document().buffer(), &QTextDocument::contentsChange, notice, &QWidget::hide);
    QObject::connect(&workspace, &Workspace::cautioned, notice, [&workspace, &page, notice](const QString& message) {
        if (workspace.active() == &page.document())
            notice->say(Severity::Note, message);
    });
}

/// The Project panel may be closed while a signature is edited.
void tellOfBreakage(MainWindow& window, EditorPage& page) {
    NoticeBar* notice = addNotice(page);
    auto* folder = window.findChild<ProjectPanel*>();
    const QList<NoticeBar::Button> buttons{
        {QObject::tr("Show Them"), [&window, folder] { window.docks().raise(folder); }}, {QObject::tr("Close")}};
    QObject::connect(&folder->breakage(), &BreakageList::verdictReached, notice,
                     [&page, notice, buttons](const QString& verdict) {
                         if (verdict.isEmpty() || !page.document().isModified())
                             notice->hide();
                         else
                             notice->say(Severity::Warning, verdict, buttons);
                     });
}

} // namespace

void addEditNotices(MainWindow& window) {
    QObject::connect(&window.tabs(), &EditorTabs::pageAdded, &window, [&window](EditorPage* page) {
        tellOfConsequences(window.workspace(), *page);
        tellOfBreakage(window, *page);
    });
}

} // namespace rootsig::ui
