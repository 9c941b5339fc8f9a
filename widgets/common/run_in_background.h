#pragma once

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace rootsig::ui {

/// Runs `work()` on another thread, then `done(result)` on this one, unless `owner` has gone by then. In that case
/// `QFuture::then` would crash in Qt 6.4.
template <typename Work, typename Done>
void runInBackground(QObject* owner, const Work& work, const Done& done) {
    auto* watcher = new QFutureWatcher<std::invoke_result_t<Work>>(owner);
    QObject::connect(watcher, &QFutureWatcherBase::finished, owner, [watcher, done] {
        watcher->deleteLater();
        done(watcher->result());
    });
    watcher->setFuture(QtConcurrent::run(work));
}

} // namespace rootsig::ui
