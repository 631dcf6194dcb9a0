from allauth.account import views as allauth
from django.urls import path

from core.accounts import password_reset, signup, views

# Of allauth's pages, only those that work with no mail server.
urlpatterns = [
    path("you/", views.you, name="you"),
    path("you/name/", views.rename, name="rename_player"),
    path("you/revoke/", views.revoke, name="revoke_carry_on"),
    path("you/leave/", views.leave, name="leave"),
    path("you/merge/", views.merge_guest, name="merge_guest"),
    path("you/keep/", views.keep, name="keep_your_place"),
    path("carry-on/<slug:key>/", views.carry_on, name="carry_on"),
    path("accounts/signup/", signup.SignUpView.as_view(), name="account_signup"),
    path("accounts/login/", allauth.login, name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path("accounts/password/", allauth.password_change, name="account_change_password"),
    path("accounts/reset/<int:id>/<slug:token>/", password_reset.reset_password, name="reset_password"),
]
