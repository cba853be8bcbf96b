"""The pages of accounts, profiles and friends."""

from games.accounts.views import account, downloads, friends, history, password_reset, profiles

urlpatterns = [
    *account.urlpatterns,
    *password_reset.urlpatterns,
    *downloads.urlpatterns,
    *profiles.urlpatterns,
    *history.urlpatterns,
    *friends.urlpatterns,
]
