#include "widgets/learn/rules_panel.h"

#include "core/explain/tool_message.h"
#include "core/output/rule_pages.h"
#include "widgets/common/icons.h"
#include "widgets/common/qt_text.h"

#include <QScrollBar>
#include <QSplitter>

namespace rootsig::ui {

RulesPanel::RulesPanel(Workspace& workspace) : Panel(workspace) {
    nameControl(search_, "rule search", tr("Search the rules"));
    search_->setPlaceholderText(tr("Search, or paste a debug-layer or DXC message"));
    nameControl(index_, "rule index", tr("Rules"));
    index_->setHeaderHidden(true);
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(index_);
    splitter->addWidget(page_);
    splitter->setSizes({1000, 2600});
    QVBoxLayout* column = columnIn(this);
    column->addLayout(rowOf({search_}));
    column->addWidget(splitter);
    setFocusProxy(search_);

    connect(search_, &QLineEdit::textChanged, this, &RulesPanel::filterIndex);
    connect(index_, &QTreeWidget::currentItemChanged, this, [this] {
        page_->verticalScrollBar()->setValue(0);
        invalidate();
    });
}

void RulesPanel::fillIndex() {
    if (index_->topLevelItemCount() > 0)
        return;
    // Not before the panel is shown: the button's icon has Qt search the icon theme, for a fifth of a launch.
    search_->setClearButtonEnabled(true);
    for (const RuleGroup& group : ruleGroups()) {
        auto* heading = new QTreeWidgetItem(index_, {qt(group.title)});
        for (const RuleSpec& rule : group.rules) {
            auto* item = new QTreeWidgetItem(heading, {qt(rule.id)});
            item->setIcon(0, iconOf(rule.severity));
            item->setToolTip(0, tooltip({}, rule.summary));
            item->setData(0, Qt::UserRole, QStringList{qt(rule.id), qt(rule.summary), qt(rule.explanation)}.join('\n'));
        }
    }
    index_->expandAll();
}

void RulesPanel::filterIndex(const QString& words) {
    const std::optional<ToolMessage> message = readToolMessage(words.toStdString());
    QTreeWidgetItem* best = nullptr;
    for (int group = 0; group < index_->topLevelItemCount(); ++group) {
        QTreeWidgetItem* heading = index_->topLevelItem(group);
        heading->setHidden(true);
        for (int row = 0; row < heading->childCount(); ++row) {
            QTreeWidgetItem* item = heading->child(row);
            const Rule rule = *findRule(item->text(0).toStdString());
            item->setHidden(
                message ? std::ranges::count(message->rules, rule) == 0
                        : !item->data(0, Qt::UserRole).toString().contains(words.trimmed(), Qt::CaseInsensitive));
            if (item->isHidden())
                continue;
            heading->setHidden(false);
            if (!best || item->text(0) == words.trimmed() || (message && rule == message->rules.front()))
                best = item;
        }
    }
    if (!words.isEmpty())
        index_->setCurrentItem(best);
    invalidate();
}

void RulesPanel::showRule(Rule rule) {
    fillIndex();
    search_->clear();
    QTreeWidgetItem* item = index_->findItems(qt(specOf(rule).id), Qt::MatchExactly | Qt::MatchRecursive).front();
    index_->setCurrentItem(item);
    index_->scrollToItem(item, QAbstractItemView::PositionAtCenter);
}

/// What the open signature has of the things that a pasted message speaks of.
QString RulesPanel::culpritsAsHtml() const {
    const std::optional<ToolMessage> message = readToolMessage(search_->text().toStdString());
    if (!message || !workspace().signature())
        return {};
    QString items;
    for (const Culprit& culprit : culpritsOf(*message, *workspace().signature()))
        items += "<li>" + escaped(culprit.sentence) + "</li>";
    return items.isEmpty() ? tr("<p class=muted>Nothing in the open signature shows this.</p>")
                           : tr("<h3>In the open signature</h3><ul>%1</ul>").arg(items);
}

void RulesPanel::refresh() {
    fillIndex();
    const QTreeWidgetItem* item = index_->currentItem();
    if (item && item->parent())
        page_->showHtml(culpritsAsHtml() + htmlOfMarkdown(rulePage(specOf(*findRule(item->text(0).toStdString())))));
    else if (item || search_->text().isEmpty())
        page_->showHtml(tr("<p class=muted>Choose a rule above, or press F1 on a problem.</p>"));
    else
        page_->showHtml(tr("<p class=muted>No rule mentions that.</p>"));
}

} // namespace rootsig::ui
