#include "widgets/panels/preprocessor_panel.h"

#include "core/formats/hlsl/signature_string.h"
#include "widgets/common/controls.h"
#include "widgets/common/qt_text.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QListWidget>

namespace rootsig::ui {
namespace {

constexpr char undefinedMark = '!';

QStringList splitList(const QString& text) {
    QStringList items;
    for (const QString& item : text.split(';'))
        if (!item.trimmed().isEmpty())
            items << item.trimmed();
    return items;
}

bool defines(std::string_view define, std::string_view name) {
    return define.substr(0, define.find('=')) == name;
}

void showUnlessTyping(QLineEdit* line, const QStringList& items) {
    if (!line->isModified() && line->text() != items.join("; "))
        line->setText(items.join("; "));
}

} // namespace

PreprocessorPanel::PreprocessorPanel(Workspace& workspace)
    : Panel(workspace),
      notHlsl_(hintLabel(tr("The target profile, defines and include folders apply to HLSL and C++ files."))),
      profile_(new QComboBox), defines_(new QLineEdit), folders_(new QLineEdit), switchesHint_(hintLabel()),
      switches_(new QListWidget) {
    profile_->setObjectName("profile");
    profile_->addItem(tr("Not known"));
    for (const char* stage : {"vs", "ps", "cs", "gs", "hs", "ds", "ms", "as", "lib"})
        for (int minor = 0; minor <= 9; ++minor)
            profile_->addItem(QString("%1_6_%2").arg(stage).arg(minor));
    defines_->setObjectName("defines");
    defines_->setPlaceholderText(tr("such as BINDLESS; QUALITY=2"));
    defines_->setToolTip(tr("Separated by semicolons. %1NAME states that a macro is not defined.").arg(undefinedMark));
    folders_->setObjectName("include folders");
    folders_->setPlaceholderText(tr("separated by semicolons"));
    switches_->setObjectName("switches");
    notHlsl_->setAlignment(Qt::AlignCenter);
    notHlsl_->setMargin(16);

    QToolButton* browse = toolButton(tr("Add…"), this, [this] {
        const QString folder = QFileDialog::getExistingDirectory(this, tr("Add Include Folder"),
                                                                 QFileInfo(this->workspace().active()->path()).path());
        if (!folder.isEmpty())
            change([&](Environment& environment) { environment.includeFolders.push_back(folder.toStdString()); });
    });
    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    form->setRowWrapPolicy(QFormLayout::WrapLongRows);
    form->addRow(tr("Target profile"), profile_);
    form->addRow(tr("Defines"), defines_);
    form->addRow(tr("Include folders"), rowOf({folders_, browse}, 0));
    form->addRow(switchesHint_);
    form->addRow(switches_);
    form_->setWidget(fields);
    form_->setWidgetResizable(true);
    form_->setFrameShape(QFrame::NoFrame);
    form_->setFocusPolicy(Qt::NoFocus);
    form_->hide();
    QVBoxLayout* column = columnIn(this);
    column->addWidget(notHlsl_);
    column->addWidget(form_);
    setFocusProxy(profile_);

    connect(profile_, &QComboBox::activated, this, [this](int index) {
        change([&](Environment& environment) {
            environment.profile = index == 0 ? "" : profile_->itemText(index).toStdString();
        });
    });
    whenTyped(defines_, this, [this] {
        change([&](Environment& environment) {
            environment.defines = environment.undefines = {};
            for (const QString& item : splitList(defines_->text())) {
                if (item.startsWith(undefinedMark))
                    environment.undefines.push_back(item.sliced(1).toStdString());
                else
                    environment.defines.push_back(item.toStdString());
            }
        });
    });
    whenTyped(folders_, this, [this] {
        change([&](Environment& environment) {
            environment.includeFolders.clear();
            const QDir home = QFileInfo(this->workspace().active()->path()).dir();
            for (const QString& item : splitList(folders_->text()))
                environment.includeFolders.push_back(QDir::cleanPath(home.absoluteFilePath(item)).toStdString());
        });
    });
    connect(switches_, &QListWidget::itemChanged, this, &PreprocessorPanel::flip);
}

void PreprocessorPanel::change(const std::function<void(Environment&)>& edit) {
    if (!workspace().active())
        return;
    Environment environment = workspace().active()->options().environment;
    edit(environment);
    workspace().setEnvironment(environment);
}

void PreprocessorPanel::flip(const QListWidgetItem* item) {
    // Queued, since the change rebuilds the list that the item is in.
    QMetaObject::invokeMethod(
        this,
        [this, name = item->text().toStdString(), on = item->checkState() == Qt::Checked] {
            change([&](Environment& environment) {
                std::erase_if(environment.defines, [&](const std::string& define) { return defines(define, name); });
                std::erase(environment.undefines, name);
                if (on)
                    environment.defines.push_back(name);
            });
        },
        Qt::QueuedConnection);
}

void PreprocessorPanel::showSwitches(const Document& document) {
    const FoundSignature* found = document.signature();
    const QStringList names =
        qt(found && !found->frontEnd->isInStoredForm() ? stringOf(*found).testedMacros
                                                       : document.snapshot()->analysis.testedMacros);
    switchesHint_->setText(names.isEmpty()
                               ? tr("No conditional around this signature tests a macro of yours.")
                               : tr("Conditionals around this signature test these macros. Tick one to define it."));
    const QSignalBlocker quiet(switches_);
    while (switches_->count() > names.size())
        delete switches_->takeItem(switches_->count() - 1);
    for (int row = 0; row < names.size(); ++row) {
        QListWidgetItem* item = row < switches_->count() ? switches_->item(row) : new QListWidgetItem(switches_);
        const bool on = std::ranges::any_of(document.options().environment.defines, [&](const std::string& define) {
            return defines(define, names[row].toStdString());
        });
        item->setText(names[row]);
        item->setCheckState(on ? Qt::Checked : Qt::Unchecked);
    }
    switches_->setVisible(!names.isEmpty());
}

void PreprocessorPanel::refresh() {
    const Document* document = workspace().active();
    const bool isSource = document && document->isSource();
    notHlsl_->setVisible(!isSource);
    form_->setVisible(isSource);
    if (!isSource)
        return;
    const Environment& environment = document->options().environment;
    profile_->setCurrentIndex(std::max(profile_->findText(qt(environment.profile)), 0));
    QStringList items = qt(environment.defines);
    for (const QString& name : qt(environment.undefines))
        items << undefinedMark + name;
    showUnlessTyping(defines_, items);
    showUnlessTyping(folders_, qt(environment.includeFolders));
    showSwitches(*document);
}

} // namespace rootsig::ui
