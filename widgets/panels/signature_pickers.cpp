#include "widgets/panels/signature_pickers.h"

#include "widgets/common/controls.h"
#include "widgets/common/qt_text.h"

#include <QComboBox>
#include <QStandardItemModel>

namespace rootsig::ui {
namespace {

QComboBox* picker(const QString& name, const QString& help) {
    auto* box = new QComboBox;
    nameControl(box, name, name);
    box->setToolTip(tooltip({}, help.toStdString()));
    box->setFocusPolicy(Qt::TabFocus);
    return box;
}

QString labelOf(const FoundSignature& found) {
    constexpr size_t mostNames = 3;
    QStringList others;
    for (const Declaration& declaration :
         std::span(found.declarations).subspan(1, std::min(found.declarations.size() - 1, mostNames)))
        others << qt(declaration.name);
    if (!found.partOf.empty())
        others << QObject::tr("part of %1").arg(qt(found.partOf));
    if (found.model().contextFlags != 0)
        others << QObject::tr("local");
    return (found.name().empty() ? QObject::tr("unnamed") : qt(found.name())) +
           (others.isEmpty() ? "" : " (" + others.join(", ") + ')');
}

} // namespace

SignaturePickers::SignaturePickers(Workspace& workspace)
    : Panel(workspace),
      signatures_(picker("signature", tr("The signature that the panels show. It follows the text cursor."))),
      version_(picker("version", {})),
      compiler_(picker("compiler",
                       tr("Whose rules and bytes to follow. What only the other compiler objects to is a note."))) {
    signatures_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    signatures_->setMinimumContentsLength(30);
    // It gives way before the toolbar's buttons do.
    signatures_->setMinimumWidth(120);
    signatures_->setPlaceholderText(tr("No signature"));
    for (const Version version : allVersions)
        version_->addItem(tr("Version %1").arg(qt(nameOf(version))));
    for (const Compiler compiler : allCompilers)
        compiler_->addItem(qt(titleOf(compiler)));
    setLayout(rowOf({signatures_, version_, compiler_}, 2));
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    connect(signatures_, &QComboBox::activated, this, &SignaturePickers::choose);
    connect(version_, &QComboBox::activated, this,
            [&workspace](int index) { workspace.changeDialect({allVersions[index], {}}); });
    connect(compiler_, &QComboBox::activated, this,
            [&workspace](int index) { workspace.changeDialect({{}, allCompilers[index]}); });
    setInSight(true);
}

void SignaturePickers::choose(int index) {
    Document& document = *workspace().active();
    // Each signature of a blob is a text of its own.
    if (!document.origin())
        document.chooseSignature(static_cast<size_t>(index));
    else if (const Result<Document*> opened = workspace().open(document.origin()->path, static_cast<size_t>(index));
             !opened)
        emit workspace().refused(qt(opened.error()));
}

void SignaturePickers::refresh() {
    const FoundSignature* found = workspace().signature();
    setEnabled(found != nullptr);
    QStringList labels;
    size_t current = 0;
    if (const Document* document = workspace().active()) {
        const std::optional<Origin>& origin = document->origin();
        const bool listsOrigin = origin && !origin->analysis->signatures.empty();
        for (const FoundSignature& each : (listsOrigin ? *origin->analysis : document->snapshot()->analysis).signatures)
            labels << labelOf(each);
        current = listsOrigin ? origin->signature : document->signatureIndex();
    }
    if (signatures_->property("labels") != labels) {
        signatures_->setProperty("labels", labels);
        signatures_->clear();
        signatures_->addItems(labels);
    }
    signatures_->setCurrentIndex(found ? static_cast<int>(current) : -1);
    // C++ has no compiler to choose, and its version is that of the types that it uses.
    const bool isCode = found && found->frontEnd->isInStoredForm();
    version_->setEnabled(!isCode);
    version_->setToolTip(isCode ? tr("The version that the C++ serializes. It is changed in the code.")
                                : tr("The root signature version. Changing it keeps the meaning."));
    compiler_->setVisible(!isCode);
    const Dialect dialect = found ? found->model().dialect : Dialect{};
    version_->setCurrentIndex(static_cast<int>(dialect.version) - 1);
    compiler_->setCurrentIndex(static_cast<int>(dialect.compiler));
    static_cast<QStandardItemModel*>(compiler_->model())
        ->item(static_cast<int>(Compiler::Dxc))
        ->setEnabled(dialect.version != Version::V1_2);
}

} // namespace rootsig::ui
