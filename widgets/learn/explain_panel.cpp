#include "widgets/learn/explain_panel.h"

#include "core/explain/explanation.h"
#include "widgets/common/controls.h"
#include "widgets/common/qt_text.h"
#include "widgets/panels/problems_panel.h"

#include <QScrollBar>

namespace rootsig::ui {
namespace {

QString htmlOf(const ExplanationSection& section) {
    using Form = ExplanationSection::Form;
    const QString heading = "<h3>" + escaped(section.heading) + "</h3>";
    if (section.form == Form::Code)
        return heading + htmlOfCode(qt(section.items).join('\n'));
    QString items;
    for (const std::string& item : section.items)
        items += QString(section.form == Form::Bullets ? "<li>%1</li>" : "<p>%1</p>").arg(escaped(item));
    return heading + (section.form == Form::Bullets ? "<ul>" + items + "</ul>" : items);
}

/// Each links to its rule's page.
QString problemsAt(const Document& document, const ElementPath& path) {
    QString html;
    for (const Diagnostic& problem : document.snapshot()->analysis.problems(document.signature()))
        if (problem.element == path)
            html += QString("<p><b>%1:</b> %2 (<a href='%3'>%3</a>)</p>")
                        .arg(capitalized(qt(nameOf(problem.severity))), escaped(problem.message),
                             qt(specOf(problem.rule).id));
    return html;
}

constexpr QLatin1String callLink("call:");

/// The calls in the code that are known to set a parameter. Each links to its place.
QString callsOf(const FoundSignature& found, const ElementPath& path) {
    if (!isParameter(found.model().at(path.root()).kind))
        return {};
    const size_t parameter = parameterIndices(found.model())[path.element];
    QString items;
    for (size_t index = 0; index < found.calls.size(); ++index)
        if (const BindingCall& call = found.calls[index]; call.parameter == parameter)
            items +=
                QString("<li>%1, at <a href='%2'>%3</a>%4</li>")
                    .arg(escaped(call.name), callLink + QString::number(index), shortPlace(call.place).toHtmlEscaped(),
                         call.commandLayout.empty() ? QString() : ". " + escaped(call.commandLayout));
    return items.isEmpty() ? items : "<h3>Set by</h3><ul>" + items + "</ul>";
}

} // namespace

ExplainPanel::ExplainPanel(Workspace& workspace) : Panel(workspace) {
    columnIn(this)->addWidget(page_);
    setFocusProxy(page_);
    connect(page_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (const Result<Rule> rule = findRule(link.toString().toStdString()))
            emit ruleRequested(*rule);
        const FoundSignature* found = this->workspace().signature();
        if (const size_t index = link.path().toULongLong();
            link.toString().startsWith(callLink) && found && index < found->calls.size())
            this->workspace().reveal(Place(found->calls[index].place));
    });
}

void ExplainPanel::refresh() {
    if (!workspace().signature()) {
        page_->showHtml(tr("<p class=muted>Open a root signature to have it explained here.</p>"));
        return;
    }
    const Document& document = *workspace().active();
    const Signature& signature = document.signature()->model();
    const std::optional<ElementPath>& path = document.selection();
    const Explanation explanation =
        path ? explainElement(signature, *path, document.remarks(), document.variables()) : explainSignature(signature);
    QString html = "<h2>" + escaped(explanation.title) + "</h2>";
    if (!explanation.name.empty())
        html += "<p class=muted>" + escaped(explanation.name) + "</p>";
    html += path ? problemsAt(document, *path) : tr("<p class=muted>Select an element to have it explained.</p>");
    if (path)
        html += callsOf(*document.signature(), *path);
    for (const ExplanationSection& section : explanation.sections)
        html += htmlOf(section);
    page_->showHtml(html);
}

void ExplainPanel::showSelection() {
    page_->verticalScrollBar()->setValue(0);
    refresh();
}

} // namespace rootsig::ui
