*** Settings ***
Library    SeleniumLibrary

*** Keywords ***
Sign In
    Click Button    Sign in

Sign Out
    Click Button    Sign out

Write
    Click Button    Write

Read
    Click Button    Read

Reply
    Click Button    Reply

Discard
    Click Button    Discard

Go Back To Inbox
    Click Button    Back

Open Settings
    Click Button    Settings

Send To
    [Arguments]    ${address}
    Input Text    to    ${address}
    Click Button    Send

Page Should Be
    [Arguments]    ${title}
    Element Text Should Be    css:h1    ${title}
